// RUN: refract -fsyntax-only
void called(int items[2]) { (items[items::])(1); } // error: expected a name
