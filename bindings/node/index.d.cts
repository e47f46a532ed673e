declare const language: { name: string; language: unknown; nodeTypeInfo: never[] };
export = language;
