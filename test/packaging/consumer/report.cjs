// What a user would get from a parser and a highlight query, of either runtime.
module.exports = function report(parser, query) {
  const { rootNode } = parser.parse(process.argv[2]);
  const captures = query.captures(rootNode).map(({ name, node }) => `${node.text} ${name}`);
  return { tree: rootNode.toString(), captures };
};
