//! Objects, calls and returns, and the values that are hardest to show truly.

use serde_json::{Value, json};

use crate::Folder;

fn returns_of(states: &[Value], function: &str) -> Vec<Value> {
    let returns = states.iter().map(|state| &state["returned"]);
    returns
        .filter(|it| it["function"] == function)
        .map(|it| it["value"].clone())
        .collect()
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn each_call_returns_in_a_step_of_its_own() {
    let folder = Folder::new();
    let function = "int ways(int n) {\nreturn n < 2 ? 40 : ways(n - 1) + ways(n - 2); }\n";
    for (name, source) in [
        ("a.c", format!("{function}int main() {{\nways(2); }}")),
        (
            "A.java",
            format!(
                "class A {{ static {function}public static void main(String[] a) {{\nways(2); }} }}"
            ),
        ),
        (
            "a.py",
            "def ways(n):\n    return 40 if n < 2 else ways(n - 1) + ways(n - 2)\nways(2)"
                .to_owned(),
        ),
    ] {
        folder.record_text(name, &source);
        assert_eq!(
            returns_of(&folder.recorded_steps(), "ways"),
            [40, 40, 80],
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs g++"]
fn a_cpp_function_returns_any_kind_of_value() {
    let folder = Folder::new();
    let source = "#include <string>\n#include <vector>\nstruct P { float x, y; int n; };\n\
        template <class T> T same(T value) {\nreturn value; }\nint main() {\n\
        same(-3); same('x'); same(0.1f); same(2.5); same(true); same(\"hi\"); same(P{1, 2, 3});\n\
        same(std::string(20, 'a')); same(std::vector<int>{4, 5}); }";
    folder.record_text("a.cpp", source);
    let expected = json!([-3, "x", 0.1, 2.5, true, "hi", { "x": 1.0, "y": 2.0, "n": 3 }, "a".repeat(20), [4, 5]]);
    assert_eq!(
        json!(returns_of(&folder.recorded_steps(), "same")),
        expected
    );
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn an_alias_is_the_same_object_and_a_copy_is_another() {
    let folder = Folder::new();
    for (name, source) in [
        (
            "a.c",
            "#include <stdio.h>\nint main() {\nint first[] = {4, 5}, twin[] = {4, 5};\n\
            int *same = first;\nsame[1] = 6;\ngetchar(); }",
        ),
        (
            "A.java",
            "class A { public static void main(String[] a) throws Exception {\n\
            int[] first = {4, 5}, twin = {4, 5};\nint[] same = first;\nsame[1] = 6;\nSystem.in.read(); } }",
        ),
        (
            "a.py",
            "first, twin = [4, 5], [4, 5]\nsame = first\nsame[1] = 6\ninput()",
        ),
    ] {
        let end = folder.record_text(name, source);
        let references = &end["stack"][0]["references"];
        assert_eq!(references["same"], references["first"], "{name}");
        let items = |variable: &str| {
            &end["objects"][references[variable].as_str().expect("an id")]["items"]
        };
        assert_eq!(
            [items("first"), items("twin")],
            [&json!([4, 6]), &json!([4, 5])],
            "{name}"
        );
        let earlier = folder.recorded_steps().pop().expect("a step");
        assert_eq!(
            earlier["stack"][0]["references"]["first"], references["first"],
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn a_long_list_has_each_node_once_and_a_crash_keeps_its_calls() {
    let folder = Folder::new();
    for (name, source) in [
        (
            "a.cpp",
            "struct Node { Node *next; };\nint fall(int n) {\nreturn 7 / n; }\nint main() {\n\
            Node *head = nullptr;\nfor (int i = 0; i < 40; i++) head = new Node{head};\nfall(0); }",
        ),
        (
            "Node.java",
            "class Node { Node next;\nstatic int fall(int n) {\nreturn 7 / n; }\n\
            public static void main(String[] a) {\nNode head = null;\n\
            for (int i = 0; i < 40; i++) { Node n = new Node(); n.next = head; head = n; }\nfall(0); } }",
        ),
        (
            "a.py",
            "class Node:\n    def __init__(self, next): self.next = next\ndef fall(n): return 7 / n\n\
            head = None\nfor i in range(40): head = Node(head)\nfall(0)",
        ),
    ] {
        let end = folder.record_text(name, source);
        assert_eq!(end["stack"][1]["variables"], json!({ "n": 0 }), "{name}");
        let node = |id: &Value| Some(&end["objects"][id.as_str()?]);
        let first = node(&end["stack"][0]["references"]["head"]);
        let nodes = std::iter::successors(first, |it| node(&it["fields"]["next"]["ref"]));
        assert_eq!(
            nodes.filter(|it| it["type"] == "Node").count(),
            40,
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn unusual_values_are_true_or_say_that_they_are_cut() {
    let folder = Folder::new();
    let variables = |name, source| folder.record_text(name, source)["stack"][0]["variables"].take();
    let python = variables(
        "a.py",
        "from collections import OrderedDict\nimport enum\nclass Cents(int): pass\nclass A: __slots__ = 'x'\n\
         class B(A): __slots__ = ('y',)\nclass F(enum.Flag): R = 1\nflag = F(0)\ncents = Cents(5)\n\
         b = B(); b.x = 1; b.y = 2\nkeys = {1: 'int', '1': 'str'}\nlong = 'a' * 1001\n\
         table = {i: i for i in range(1500)}\ninput()",
    );
    assert_eq!(
        [&python["cents"], &python["b"]],
        [&json!(5), &json!({ "x": 1, "y": 2 })]
    );
    assert_eq!(python["keys"], json!({ "1": "int", "\"1\"": "str" }));
    assert_eq!(python["long"], "a".repeat(1000) + "…");
    assert_eq!(python["table"]["…"], "500 more");

    let java = variables(
        "A.java",
        "class A { static class Deck extends java.util.ArrayList<Integer> {}\nstatic class Sup { int v = 1; }\n\
         static class Sub extends Sup { int v = 2; }\npublic static void main(String[] a) throws Exception {\n\
         Deck deck = new Deck();\ndeck.add(7);\nSub sub = new Sub();\nSystem.in.read(); } }",
    );
    assert_eq!(
        [&java["deck"], &java["sub"]],
        [&json!([7]), &json!({ "v": 2, "Sup.v": 1 })]
    );

    let cpp = variables(
        "a.cpp",
        "#include <bitset>\n#include <cstdio>\n#include <map>\nenum class E : unsigned char { B = 200 };\n\
         int main() {\nshort no_short;\nbool no_bool;\nE e = E::B;\nchar16_t wide = 0xFF21;\n\
         std::bitset<8> bits(5);\nchar small[3] = {0, 7, 14};\nint *freed = new int;\ndelete freed;\ngetchar(); }",
    );
    assert_eq!(
        cpp,
        json!({ "e": "B", "wide": "Ａ", "bits": "00000101", "small": [0, 7, 14], "freed": "dangling" })
    );
}

#[test]
#[ignore = "needs g++"]
fn an_array_is_found_where_the_debug_information_has_no_place_for_it() {
    let source = "#include <setjmp.h>\n#include <stdio.h>\njmp_buf start;\nint main() {\n\
        int row[2] = {4, 5};\nif (!setjmp(start))\nlongjmp(start, 1);\nrow[1]++;\ngetchar(); }";
    let end = Folder::new().record_text("a.c", source);
    assert_eq!(end["stack"][0]["variables"]["row"], json!([4, 6]));
}

#[test]
#[ignore = "needs g++"]
fn a_long_map_keeps_its_first_entries_right() {
    let source = "#include <cstdio>\n#include <map>\nint main() {\nstd::map<int, int> table;\n\
        for (int i = 0; i < 1500; i++) table[i * 7 % 1500] = i * 7 % 1500;\n\
        for (int i = 999; i < 1010; i++) table.erase(i);\ntable[-1] = 5;\ntable[2000] = 1;\ngetchar(); }";
    let end = Folder::new().record_text("a.cpp", source);
    let mut expected: Value = (0..999).map(|key| (key.to_string(), key)).collect();
    (expected["-1"], expected["…"]) = (json!(5), json!("491 more"));
    assert_eq!(end["stack"][0]["variables"]["table"], expected);
}
