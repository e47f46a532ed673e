# The quick suites.
npm test
npm test --silent -- test/ci
