//! Finds which other files of a program a source file uses.

use std::collections::HashSet;

use crate::trace::Language;
use crate::trace::syntax::{Kind, Token, code_tokens, tokens};

const PRIMITIVE_TYPES: [&str; 9] = [
    "boolean", "byte", "char", "double", "float", "int", "long", "short", "var",
];
const WORDS_BEFORE_A_TYPE: [&str; 5] = ["new", "extends", "implements", "throws", "instanceof"];

/// The names, without extensions, of the files and folders that a source file may depend on.
pub(crate) fn names_used(text: &str, language: Language) -> Vec<&str> {
    match language {
        Language::Python => python_imports(text),
        Language::Java => java_class_names(text).into_iter().collect(),
        Language::Cpp => {
            let paths = names_after(&["include"], text, language).into_iter();
            paths.flat_map(|path| path.split(['"', '/', '.'])).collect()
        }
    }
}

/// Returns every token that directly follows one of `words`.
pub(super) fn names_after<'a>(words: &[&str], text: &'a str, language: Language) -> Vec<&'a str> {
    let tokens = code_tokens(text, language);
    tokens
        .array_windows()
        .filter(|[word, _]| words.contains(&word.text))
        .map(|[_, name]| name.text)
        .collect()
}

/// The top-level name of each module that a Python file imports: `a` for `import a.b`.
pub(super) fn python_imports(text: &str) -> Vec<&str> {
    let mut statements = vec![Vec::new()];
    for token in tokens(text, Language::Python) {
        match (token.kind, token.text) {
            (Kind::Space, space) if space.contains('\n') => statements.push(Vec::new()),
            (Kind::Punctuation, ";" | ":") => statements.push(Vec::new()),
            (Kind::Space | Kind::Comment, _) => {}
            (_, word) => statements
                .last_mut()
                .into_iter()
                .for_each(|it| it.push(word)),
        }
    }
    let mut modules = Vec::new();
    for statement in &statements {
        match statement.as_slice() {
            ["import", names @ ..] | ["from", ".", "import", names @ ..] => {
                let list = names.split(|&word| word == ",");
                modules.extend(list.filter_map(<[_]>::first));
            }
            ["from", ".", module, ..] | ["from", module, ..] => modules.push(*module),
            _ => {}
        }
    }
    modules
}

/// The names in a Java file that may refer to a class. Variables, methods and enum constants are
/// left out, even if a file has the same name.
pub(super) fn java_class_names(text: &str) -> HashSet<&str> {
    let tokens = code_tokens(text, Language::Java);
    let text_at = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let (mut types, mut variables, mut others) = (HashSet::new(), HashSet::new(), HashSet::new());
    let mut is_in_enum_constants = false;
    for (index, &[before, token, after]) in tokens.array_windows().enumerate() {
        is_in_enum_constants = match token.text {
            "enum" => true,
            ";" | "}" => false,
            _ => is_in_enum_constants,
        };
        if token.kind != Kind::Name {
            continue;
        }
        if WORDS_BEFORE_A_TYPE.contains(&before.text)
            || after.kind == Kind::Name
            || (after.text, text_at(index + 3)) == ("[", "]")
        {
            types.insert(token.text);
        } else if after.text == "="
            || (ends_a_type(before) && [";", ",", ")", ":"].contains(&after.text))
            || (is_in_enum_constants && ["{", ","].contains(&before.text) && after.text != ".")
        {
            variables.insert(token.text);
        } else if after.text != "(" || before.text == "@" {
            others.insert(token.text);
        }
    }
    types.extend(others.difference(&variables));
    types
}

fn ends_a_type(token: Token<'_>) -> bool {
    token.kind == Kind::Name
        || PRIMITIVE_TYPES.contains(&token.text)
        || ["]", ">"].contains(&token.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_java_name_counts_only_where_it_can_be_a_class() {
        let uses_bob =
            |body: &str| java_class_names(&format!("class A {{ {body} }}")).contains("Bob");
        for body in [
            "Bob b;",
            "Object b = new Bob();",
            "int n = Bob.roll();",
            "List<Bob> all;",
            "Bob[] all;",
            "Bob Bob = null;",
            "class B implements Runnable, Bob {}",
            "Object o = (Bob) null;",
            "Runnable r = Bob::play;",
            "boolean b = 3 > Bob.LIMIT;",
            "enum E { A(Bob.ONE, Bob.TWO) }",
        ] {
            assert!(uses_bob(body), "{body}");
        }
        for body in [
            "int Bob = 0; int twice = Bob + Bob;",
            "int Ann = 0, Bob = 0;",
            "Player Bob; void f() { Bob.roll(); }",
            "void f(int Bob) { g(Bob); }",
            "void Bob() { Bob(); }",
            "enum Who { Ann, Bob } Who w = Who.Bob;",
            "String s = \"Bob\"; // Bob b;\n",
        ] {
            assert!(!uses_bob(body), "{body}");
        }
    }

    #[test]
    fn python_imports_modules_and_not_the_names_in_them() {
        let text = "import a, b as c\nfrom d import bob, e\nif x: import f.g; import h\n\
                    from . import i\ny = yield from bob\nraise E from bob # import bob";
        assert_eq!(python_imports(text), ["a", "b", "d", "f", "h", "i"]);
    }
}
