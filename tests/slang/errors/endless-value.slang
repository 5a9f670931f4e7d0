// RUN: refract -target spirv -fsyntax-only
interface INode { int depth(); } // error: a value of type 'INode' may hold a type that holds another such value
struct Link : INode {
    INode next;
    int depth() { return 1; }
}

INode wrap(INode node) { return Link(node); }
