module secrets;

public struct Safe { private int code; }
void zzz() {}
