//! Finds what a program calls, and where it loops or recurses.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use super::{Step, parse, text_of, walk};
use crate::trace::{Language, Sources};

const LOOPS: [&str; 6] = [
    "for_statement",
    "enhanced_for_statement",
    "for_range_loop",
    "for_in_clause",
    "while_statement",
    "do_statement",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: usize,
    pub line: usize,
}

/// A call of a name that an exercise asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NamedCall {
    pub place: Place,
    /// Whether it calls the program's own function of that name. `None` if that depends on a type.
    pub is_own: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Function {
    name: String,
    parameters: usize,
}

struct Call {
    place: Place,
    /// What stands before the last dot or `::`, such as `Math`. It is empty for a plain call.
    receiver: String,
    callee: Function,
    caller: Option<Function>,
}

#[derive(Default)]
pub(crate) struct Calls {
    all: Vec<Call>,
    functions: BTreeSet<Function>,
    classes: BTreeSet<String>,
    /// The full name behind each imported name, such as `math.gcd` for `gcd`.
    aliases: BTreeMap<String, String>,
    /// The modules, classes and namespaces from which every name may be imported.
    wildcards: Vec<String>,
    pub first_loop: Option<Place>,
}

/// The name with dots as its only separators, and without template arguments or spaces.
fn dotted(name: &str) -> String {
    let name = name.replace("::", ".").replace("->", ".");
    let name = name
        .strip_suffix('>')
        .and_then(|it| it.split('<').next())
        .unwrap_or(&name);
    name.split_whitespace().collect()
}

fn count_of(list: Option<Node<'_>>) -> usize {
    list.map_or(0, |list| {
        (list.named_children(&mut list.walk()))
            .filter(|it| !it.is_extra())
            .count()
    })
}

/// The node that names the function and lists its parameters, and the name's own node.
pub(super) fn signature_of(definition: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    if !matches!(
        definition.kind(),
        "function_definition" | "method_declaration"
    ) {
        return None;
    }
    let mut node = definition;
    // In C, the name is inside the declarators of its return type, as in `char *f(void)`.
    while node.child_by_field_name("parameters").is_none() {
        node = (node.child_by_field_name("declarator")).or_else(|| node.named_child(0))?;
    }
    let name = (node.child_by_field_name("name")).or(node.child_by_field_name("declarator"))?;
    Some((node, name))
}

fn function_at(node: Node<'_>, source: &str) -> Option<Function> {
    let (signature, name) = signature_of(node)?;
    Some(Function {
        name: dotted(text_of(name, source)).rsplit('.').next()?.to_owned(),
        parameters: count_of(signature.child_by_field_name("parameters")),
    })
}

impl Calls {
    pub(crate) fn of(sources: &Sources) -> Self {
        let mut calls = Self::default();
        if sources.language == Language::Cpp {
            calls.wildcards.push("std".to_owned());
        }
        for (file, source) in sources.files.iter().enumerate() {
            calls.add(&source.text, sources.language, file, None);
        }
        calls
    }

    fn add(&mut self, source: &str, language: Language, file: usize, macro_line: Option<usize>) {
        let Some(tree) = parse(source, language) else {
            return;
        };
        walk(&tree, |path| {
            let &[.., (node, _)] = path else { return };
            let line = macro_line.unwrap_or(node.start_position().row + 1);
            let place = Place { file, line };
            let field = |name| {
                node.child_by_field_name(name)
                    .map(|it| dotted(text_of(it, source)))
            };
            match node.kind() {
                "call" | "call_expression" => self.add_call(field("function"), path, place, source),
                "method_invocation" => {
                    let name = field("name").map(|name| match field("object") {
                        Some(object) => format!("{object}.{name}"),
                        None => name,
                    });
                    self.add_call(name, path, place, source);
                }
                "object_creation_expression" => self.add_call(field("type"), path, place, source),
                "method_reference" => {
                    self.add_call(Some(dotted(text_of(node, source))), path, place, source);
                }
                "class_declaration" | "class_definition" | "class_specifier" => {
                    self.classes.extend(field("name"));
                }
                "import_statement" | "import_from_statement" | "import_declaration" => {
                    self.add_import(node, source);
                }
                "preproc_arg" if macro_line.is_none() => {
                    let body = format!("int _() {{ {}\n; }}", text_of(node, source));
                    self.add(&body, language, file, Some(line));
                }
                kind if LOOPS.contains(&kind) => _ = self.first_loop.get_or_insert(place),
                _ => self.functions.extend(function_at(node, source)),
            }
        });
    }

    fn add_call(&mut self, name: Option<String>, path: &[Step<'_>], place: Place, source: &str) {
        let (Some(name), [outer @ .., (node, _)]) = (name, path) else {
            return;
        };
        let (receiver, name) = name.rsplit_once('.').unwrap_or(("", &name));
        self.all.push(Call {
            place,
            receiver: receiver.to_owned(),
            callee: Function {
                name: name.to_owned(),
                parameters: count_of(node.child_by_field_name("arguments")),
            },
            caller: outer
                .iter()
                .rev()
                .find_map(|&(node, _)| function_at(node, source)),
        });
    }

    fn add_import(&mut self, statement: Node<'_>, source: &str) {
        let text = |node| dotted(text_of(node, source));
        let module = statement.child_by_field_name("module_name");
        let mut last_name = module.map(text).unwrap_or_default();
        for node in statement.named_children(&mut statement.walk()) {
            if matches!(node.kind(), "wildcard_import" | "asterisk") {
                self.wildcards.push(last_name.clone());
            } else if Some(node) != module && !node.is_extra() {
                let alias = node.child_by_field_name("alias").map(text);
                last_name = text(
                    node.named_child(0)
                        .filter(|_| alias.is_some())
                        .unwrap_or(node),
                );
                let short = alias.or_else(|| last_name.rsplit('.').next().map(str::to_owned));
                let full =
                    module.map_or(last_name.clone(), |it| format!("{}.{last_name}", text(it)));
                self.aliases.extend(short.map(|short| (short, full)));
            }
        }
    }

    /// Every name that the call may stand for, given the imports.
    fn full_names(&self, call: &Call) -> Vec<String> {
        let name = &call.callee.name;
        if !call.receiver.is_empty() {
            let receiver = self.aliases.get(&call.receiver).unwrap_or(&call.receiver);
            return vec![format!("{receiver}.{name}")];
        }
        let imported = self
            .wildcards
            .iter()
            .map(|module| format!("{module}.{name}"));
        let own = self.aliases.get(name).unwrap_or(name).clone();
        imported.chain([own]).collect()
    }

    fn is_own(&self, call: &Call) -> Option<bool> {
        let receiver = call.receiver.as_str();
        if !self.functions.iter().any(|it| it.name == call.callee.name) {
            Some(false)
        } else if matches!(receiver, "" | "self" | "this") || self.classes.contains(receiver) {
            Some(true)
        } else {
            let is_library = receiver.starts_with(char::is_uppercase)
                || receiver == "std"
                || self.aliases.contains_key(receiver);
            (is_library || self.classes.is_empty()).then_some(false)
        }
    }

    /// `name` may be plain, as `sort` is, or qualified, as `Math.floorMod` and `std::sort` are.
    pub(crate) fn named(&self, name: &str) -> Vec<NamedCall> {
        let ending = format!(".{}", dotted(name));
        let has_name = |call: &&Call| {
            (self.full_names(call).iter()).any(|full| format!(".{full}").ends_with(&ending))
        };
        let named = |call: &Call| NamedCall {
            place: call.place,
            is_own: self.is_own(call),
        };
        self.all.iter().filter(has_name).map(named).collect()
    }

    /// A call through which a function comes back to itself. One that is certain comes first.
    pub(crate) fn recursion(&self) -> Option<NamedCall> {
        let mut callees: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let edges = self.all.iter().filter_map(|call| {
            let is_own = Some(self.is_own(call)).filter(|&it| it != Some(false))?;
            // Overloads are told apart by their number of parameters.
            let mut namesakes = self
                .functions
                .iter()
                .filter(|it| it.name == call.callee.name);
            let callee = self
                .functions
                .get(&call.callee)
                .or_else(|| namesakes.next())?;
            let place = call.place;
            Some((call.caller.as_ref()?, callee, NamedCall { place, is_own }))
        });
        let edges: Vec<_> = edges.collect();
        for &(caller, callee, _) in &edges {
            callees.entry(caller).or_default().push(callee);
        }
        let reaches = |from, goal| {
            let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
            while let Some(function) = next.pop() {
                if seen.insert(function) {
                    next.extend(callees.get(function).into_iter().flatten());
                }
            }
            seen.contains(goal)
        };
        let cycles = edges
            .iter()
            .filter(|&&(caller, callee, _)| reaches(callee, caller));
        cycles
            .map(|&(.., call)| call)
            .min_by_key(|call| call.is_own.is_none())
    }

    /// The name and the number of parameters of each function that no other function calls.
    pub(crate) fn entry_functions(&self) -> impl Iterator<Item = (&str, usize)> {
        let is_called_by_another = |function: &Function| {
            self.all.iter().any(|call| {
                let caller = call
                    .caller
                    .as_ref()
                    .filter(|it| *it != function && it.name != "main");
                call.callee.name == function.name && caller.is_some()
            })
        };
        (self.functions.iter())
            .filter(move |it| {
                !matches!(it.name.as_str(), "main" | "_") && !is_called_by_another(it)
            })
            .map(|it| (it.name.as_str(), it.parameters))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::Language::{Cpp, Java, Python};

    fn calls(language: Language, text: &str) -> Calls {
        Calls::of(&Sources::of_file(language, "a", text))
    }

    #[test]
    fn a_library_call_is_found_however_it_was_imported() {
        for (language, text, name) in [
            (Python, "import math\nmath.gcd(1, 2)", "math.gcd"),
            (Python, "import math as m\nm.gcd(1, 2)", "math.gcd"),
            (Python, "from math import gcd as g\ng(1, 2)", "math.gcd"),
            (Python, "from math import gcd as g\ng(1, 2)", "gcd"),
            (Python, "from math import *\ngcd(1, 2)", "math.gcd"),
            (Python, "def sort(a):\n a.sort()", "sort"),
            (
                Java,
                "class A { int max() { return Math . max(1, 2); } }",
                "Math.max",
            ),
            (
                Java,
                "import static java.lang.Math.*; class A { int a = max(1, 2); }",
                "Math.max",
            ),
            (
                Java,
                "import static java.lang.Math.max; class A { int a = max(1, 2); }",
                "Math.max",
            ),
            (Java, "class A { Object a = Math::max; }", "Math.max"),
            (
                Java,
                "class A { Object a = new ArrayList<>(); }",
                "ArrayList",
            ),
            (Cpp, "void f() { sort(a, b); }", "std::sort"),
            (Cpp, "int a = std::max<int>(1, 2);", "max"),
            (Cpp, "#define BIG(a) fmax(a, 1)\n", "fmax"),
        ] {
            let found = calls(language, text).named(name);
            assert_eq!(
                found.first().map(|it| it.is_own),
                Some(Some(false)),
                "{text}"
            );
        }
    }

    #[test]
    fn comments_strings_namesakes_and_own_functions_are_no_library_calls() {
        for (language, text, name) in [
            (
                Python,
                "print('divmod(1, 2)') # divmod(1, 2)\ndivmod = 1",
                "divmod",
            ),
            (Python, "import math\npow(1, 2)", "math.pow"),
            (Python, "def gcd(a, b): pass\ngcd(1, 2)", "gcd"),
            (
                Java,
                "class A { int a = Integer.max(1, 2) + MyMath.max(1, 2); }",
                "Math.max",
            ),
            (
                Cpp,
                "void sort() {} void f() { sort(); qsort(); }",
                "std::sort",
            ),
        ] {
            let found = calls(language, text).named(name);
            assert!(found.iter().all(|it| it.is_own == Some(true)), "{text}");
        }
    }

    #[test]
    fn recursion_may_be_mutual_but_an_overload_is_another_function() {
        for (language, text, line) in [
            (
                Python,
                "def f(n):\n return g(n)\ndef g(n):\n return f(n)",
                Some(2),
            ),
            (Python, "def count(s):\n return s.count('a')", None),
            (Cpp, "char *f(int n) {\n return f(n - 1); }", Some(2)),
            (
                Java,
                "class A { int f(int a) { return f(a, 0); } int f(int a, int b) { return a; } }",
                None,
            ),
        ] {
            let found = calls(language, text).recursion();
            assert_eq!(found.map(|it| it.place.line), line, "{text}");
        }
    }

    #[test]
    fn a_comprehension_is_a_loop() {
        assert!(calls(Python, "a = [b for b in c]").first_loop.is_some());
        assert!(
            calls(Python, "a = 'for b in c' # while")
                .first_loop
                .is_none()
        );
    }
}
