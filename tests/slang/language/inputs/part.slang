implementing modules;

int fromPart() { return hidden + 2; }
