# The manual's commands print what it shows, and its lines from a build to a verdict work with nvcc, cuobjdump and Triton.
# packages: g++
npm run --silent check -- manual
npm run --silent check -- verdicts
