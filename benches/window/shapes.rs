//! Programs whose data is awkward to record. Each does about `SIZE` of its work.

/// What is awkward, the file's name, and its text.
pub(crate) const SHAPES: [(&str, &str, &str); 12] = [
    (
        "recursion 900 deep over an array",
        "a.c",
        "int sum(int *a, int i) {\nreturn i == 900 ? 0 : a[i] + sum(a, i + 1); }\n\
         int main() { int a[900] = {1};\nfor (int n = 0; n < SIZE; n += 900) sum(a, 0); }",
    ),
    (
        "recursion 900 deep over an array",
        "A.java",
        "class A { static int sum(int[] a, int i) {\nreturn i == 900 ? 0 : a[i] + sum(a, i + 1); }\n\
         public static void main(String[] b) { int[] a = new int[900];\n\
         for (int n = 0; n < SIZE; n += 900) sum(a, 0); } }",
    ),
    (
        "recursion 900 deep over an array",
        "a.py",
        "def add(a, i):\n    return 0 if i == 900 else a[i] + add(a, i + 1)\n\
         a = [1] * 900\nfor n in range(0, SIZE, 900): add(a, 0)",
    ),
    (
        "a long string and much output",
        "a.cpp",
        "#include <cstdio>\n#include <string>\nint main() { std::string s;\n\
         for (int i = 0; i < SIZE; i++) { s += 'x'; printf(\"%d\\n\", i); } }",
    ),
    (
        "a long string and much output",
        "A.java",
        "class A { public static void main(String[] b) { String s = \"\";\n\
         for (int i = 0; i < SIZE; i++) { s += 'x'; System.out.println(i); } } }",
    ),
    (
        "a long string and much output",
        "a.py",
        "s = ''\nfor i in range(SIZE): s += 'x'; print(i)",
    ),
    (
        "a big map",
        "a.cpp",
        "#include <map>\nint main() { std::map<int, int> m;\n\
         for (int i = 0; i < SIZE; i++) m[i * 7919 % 100003] = i; }",
    ),
    (
        "a big map",
        "A.java",
        "class A { public static void main(String[] b) {\n\
         var m = new java.util.HashMap<Integer, Integer>();\n\
         for (int i = 0; i < SIZE; i++) m.put(i * 7919 % 100003, i); } }",
    ),
    (
        "a big map",
        "a.py",
        "m = {}\nfor i in range(SIZE): m[i * 7919 % 100003] = i",
    ),
    (
        "a long linked list",
        "a.cpp",
        "struct Node { int value; Node *next; };\nint main() { Node *head = nullptr;\n\
         for (int i = 0; i < SIZE; i++) head = new Node{i, head}; }",
    ),
    (
        "a long linked list",
        "A.java",
        "class A { A next; public static void main(String[] b) { A head = null;\n\
         for (int i = 0; i < SIZE; i++) { A a = new A(); a.next = head; head = a; } } }",
    ),
    (
        "a long linked list",
        "a.py",
        "class Node:\n    def __init__(self, next): self.next = next\n\
         head = None\nfor i in range(SIZE): head = Node(head)",
    ),
];
