//! Recognises code that is correct, but only for another version or another compiler.

use tree_sitter::{Query, QueryCursor, StreamingIterator, Tree};

use super::{grammar, parse};
use crate::platform::process::Version;
use crate::trace::Language;

/// No version of the tools that steplab runs has such a feature.
const NEVER: Version = Version(u32::MAX, 0);

/// The first version with some features, what to tell the user, and a query that captures them.
/// The newest comes first.
type Feature = (Version, &'static str, &'static str);

const JAVA_25: &str = "a newer Java, 25 or later";

const JAVA: &[Feature] = &[
    (
        NEVER,
        "a course's own library",
        r#"((identifier) @it (#any-of? @it "StdIn" "StdOut" "StdRandom" "StdDraw" "TextIO"))"#,
    ),
    (
        Version(25, 0),
        JAVA_25,
        r#"(program [(method_declaration) (local_variable_declaration)] @it)
           ((identifier) @it (#eq? @it "IO"))"#,
    ),
    (
        Version(21, 0),
        "a newer Java, 21 or later",
        r#"(switch_label (pattern)) @it (record_pattern) @it
           (method_invocation name: (identifier) @name (#any-of? @name "getFirst" "getLast"
               "addFirst" "addLast" "removeFirst" "removeLast" "reversed" "clamp")) @it
           (method_invocation name: (identifier) @name arguments: (_ (method_invocation))
               (#eq? @name "sleep")) @it"#,
    ),
    (
        Version(17, 0),
        "a newer Java, 17 or later",
        r#"[(record_declaration) (switch_rule) (yield_statement) (multiline_string_fragment)] @it
           (switch_label (_) (_)) @it (_ value: (switch_expression) @it)
           (return_statement (switch_expression) @it)
           (assignment_expression (switch_expression) @it)
           (instanceof_expression name: (_)) @it (modifiers ["sealed" "non-sealed"]) @it
           ([(identifier) (type_identifier)] @it
               (#any-of? @it "RandomGenerator" "formatted" "toList"))
           (method_invocation name: (identifier) @name arguments: (_ (_) (_))
               (#any-of? @name "nextInt" "nextLong" "nextDouble" "nextFloat")) @it"#,
    ),
];

const PYTHON: &[Feature] = &[
    (
        NEVER,
        "an older Python",
        r#"((attribute) @it (#eq? @it "time.clock"))"#,
    ),
    (
        Version(3, 14),
        "a newer Python, 3.14 or later",
        r#"((string_start) @it (#match? @it "^[tT]")) (except_clause value: (_) @it value: (_))"#,
    ),
    (
        Version(3, 12),
        "a newer Python, 3.12 or later",
        r#"((interpolation) @it (#match? @it "[\"'\n]")) (type_alias_statement) @it (_ type_parameters: (_) @it)
           ((identifier) @it (#any-of? @it "batched" "sumprod" "binomialvariate"))"#,
    ),
    (
        Version(3, 11),
        "a newer Python, 3.11 or later",
        r#"(except_clause "*" @it) ((identifier) @it (#any-of? @it "cbrt" "exp2" "StrEnum"))"#,
    ),
    (
        Version(3, 10),
        "a newer Python, 3.10 or later",
        r#"(match_statement "match" @it) (type [(binary_operator) (union_type)] @it)
           (keyword_argument name: (_) @it (#any-of? @it "strict" "slots" "kw_only"))
           ((identifier) @it (#any-of? @it "pairwise" "bit_count"))"#,
    ),
];

/// The versions are GCC's.
const C_AND_CPP: &[Feature] = &[
    (
        NEVER,
        "another compiler, such as Visual C++",
        r#"(field_declaration (storage_class_specifier) @it type: (_ body: (_)) !declarator)
           (declaration (storage_class_specifier) @it type: (_ body: (_)))
           (call_expression function: (identifier) @it (#match? @it "^_[a-z]|_s$"))
           ((type_identifier) @it (#match? @it "^__int[0-9]+$|^errno_t$"))"#,
    ),
    (
        Version(14, 0),
        "a newer compiler, such as GCC 14 or later",
        r#"((system_lib_string) @it (#any-of? @it "<print>" "<generator>"))"#,
    ),
    (
        Version(13, 0),
        "a newer compiler, such as GCC 13 or later",
        r#"((system_lib_string) @it (#eq? @it "<format>"))
           (null "nullptr") @it (type_qualifier "constexpr") @it (placeholder_type_specifier) @it"#,
    ),
    (
        Version(10, 0),
        "a newer compiler, such as GCC 10 or later",
        r#"((system_lib_string) @it (#any-of? @it "<ranges>" "<span>" "<numbers>" "<concepts>"))"#,
    ),
];

/// What the code on the line of an error needs, if tools of this version do not have it.
pub(in crate::runner) fn missing_feature(
    text: &str,
    language: Language,
    line: usize,
    version: Version,
) -> Option<&'static str> {
    let features = match language {
        Language::Java => JAVA,
        Language::Python => PYTHON,
        Language::Cpp => C_AND_CPP,
    };
    let tree = parse(text, language)?;
    if language == Language::Java && imports_a_module(&tree, text) {
        return (version < Version(25, 0)).then_some(JAVA_25);
    }
    // What these two grammars cannot read is an error in every version. C has macros, which can
    // confuse the parser in correct code.
    if language != Language::Cpp && tree.root_node().has_error() {
        return None;
    }
    let is_on_line = |query: &str| {
        let query = Query::new(&grammar(language), query).ok()?;
        let mut cursor = QueryCursor::new();
        let mut matches = cursor.matches(&query, tree.root_node(), text.as_bytes());
        let index = query.capture_index_for_name("it")?;
        Some(matches.any(|found| {
            found.nodes_for_capture_index(index).any(|node| {
                (node.start_position().row + 1..=node.end_position().row + 1).contains(&line)
            })
        }))
    };
    let mut missing = features.iter().filter(|(first, ..)| version < *first);
    let found = missing.find(|(_, _, query)| is_on_line(query) == Some(true));
    found.map(|&(_, needs, _)| needs)
}

/// The grammar does not know `import module java.base;`, but it keeps the words.
fn imports_a_module(tree: &Tree, text: &str) -> bool {
    let root = tree.root_node();
    root.children(&mut root.walk()).any(|node| {
        let second_word = node.child(1).and_then(|it| text.get(it.byte_range()));
        node.kind() == "import_declaration"
            && second_word.is_some_and(|it| it.split_whitespace().next() == Some("module"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::Language::{Cpp, Java, Python};

    #[test]
    fn a_feature_is_named_only_for_tools_that_lack_it() {
        let in_class = |code| format!("class A {{ void f() {{ {code} }} }}");
        for (language, text, first) in [
            (Java, "void main() {}".to_owned(), Version(25, 0)),
            (Java, in_class("IO.println(1);"), Version(25, 0)),
            (Java, in_class("list.getFirst();"), Version(21, 0)),
            (
                Java,
                in_class("Thread.sleep(Duration.ofSeconds(2));"),
                Version(21, 0),
            ),
            (
                Java,
                in_class("switch (a) { case 1 -> f(); }"),
                Version(17, 0),
            ),
            (Java, in_class("random.nextInt(1, 7);"), Version(17, 0)),
            (Java, "record Card(int value) {}".to_owned(), Version(17, 0)),
            (Python, "t'{a}'".to_owned(), Version(3, 14)),
            (Python, "f'{a['b']}'".to_owned(), Version(3, 12)),
            (Python, "math.cbrt(8)".to_owned(), Version(3, 11)),
            (Python, "match a:\n case 1: pass".to_owned(), Version(3, 10)),
            (
                Python,
                "def f(a: int | None): pass".to_owned(),
                Version(3, 10),
            ),
            (Cpp, "#include <print>\n".to_owned(), Version(14, 0)),
            (Cpp, "int *p = nullptr;".to_owned(), Version(13, 0)),
            (Cpp, "#include <ranges>\n".to_owned(), Version(10, 0)),
        ] {
            let needs = missing_feature(&text, language, 1, Version(0, 0)).expect(&text);
            assert!(
                needs.contains(&format!(" {first} or later")),
                "{text}: {needs}"
            );
            assert_eq!(missing_feature(&text, language, 1, first), None, "{text}");
            assert_eq!(
                missing_feature(&text, language, 3, Version(0, 0)),
                None,
                "{text}"
            );
        }
    }

    #[test]
    fn some_code_needs_what_no_version_has() {
        for (language, text, needs) in [
            (Java, "class A { int n = StdIn.readInt(); }", "library"),
            (Python, "time.clock()", "older Python"),
            (Cpp, "struct A { static enum B { C }; };", "Visual C++"),
            (Cpp, "void f() { strcpy_s(a, b); }", "Visual C++"),
        ] {
            let found = missing_feature(text, language, 1, Version(99, 0));
            assert!(found.expect(text).contains(needs), "{text}");
        }
    }

    #[test]
    fn a_typing_mistake_needs_nothing() {
        for (language, text) in [
            (Java, "class A { void f() { system.out.println(1) } }"),
            (Java, "class A { } } void f() { }"),
            (Python, "print(f'{a['b']}'"),
            (Python, "print(f'{totl}')"),
            (Cpp, "int main() { totl = 1; }"),
        ] {
            assert_eq!(
                missing_feature(text, language, 1, Version(0, 0)),
                None,
                "{text}"
            );
        }
    }
}
