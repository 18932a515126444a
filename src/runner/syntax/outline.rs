//! What a program declares, calls and imports.

use std::collections::BTreeSet;

use super::{Step, has_modifier, parse, text_of, walk};
use crate::trace::{Language, Sources};

/// Each name is the last part of a qualified name: `pow` for `Math.pow` or `std::pow`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    /// The functions and methods that are called.
    calls: BTreeSet<String>,
    /// Python's top-level modules, the first part of each Java import, and C's included paths.
    pub imports: BTreeSet<String>,
    /// The functions and methods that are defined.
    functions: BTreeSet<String>,
    /// The classes and other types that are defined.
    pub classes: BTreeSet<String>,
    /// The first public class at the top level of a Java file.
    pub public_class: Option<String>,
    /// Names that stand where only a type can.
    types: BTreeSet<String>,
    /// Names that are declared as variables, parameters or enum constants.
    variables: BTreeSet<String>,
    /// All other names, which may refer to a variable or to a class.
    others: BTreeSet<String>,
    /// The text of each string literal. Python's docstrings are comments, and are left out.
    pub strings: Vec<String>,
    /// The parameters of `main`.
    main_parameters: BTreeSet<String>,
    /// Whether the program looks at its command line.
    pub reads_arguments: bool,
}

impl Outline {
    pub(crate) fn of(sources: &Sources) -> Self {
        let mut outline = Self::default();
        for file in &sources.files {
            outline.add(&file.text, sources.language, true);
        }
        outline
    }

    pub(crate) fn of_file(text: &str, language: Language) -> Self {
        let mut outline = Self::default();
        outline.add(text, language, true);
        outline
    }

    pub(crate) fn calls(&self, function: &str) -> bool {
        self.calls.contains(function)
    }

    pub(crate) fn defines(&self, function: &str) -> bool {
        self.functions.contains(function)
    }

    /// Whether it includes a header of this name, from any folder.
    pub(crate) fn includes(&self, header: &str) -> bool {
        (self.imports.iter()).any(|path| path.rsplit(['/', '\\']).next() == Some(header))
    }

    /// Whether the code refers to something of this name that is not one of its own variables.
    pub(crate) fn uses(&self, name: &str) -> bool {
        self.calls(name)
            || self.types.contains(name)
            || (self.others.contains(name) && !self.variables.contains(name))
    }

    /// Whether it has a `main`, or in Python a test of `__name__`.
    pub(crate) fn has_main(&self, language: Language) -> bool {
        match language {
            Language::Python => self.uses("__name__"),
            Language::Java | Language::Cpp => self.defines("main"),
        }
    }

    /// The names, without extensions, of the files and folders that the code may depend on.
    pub(crate) fn dependencies(&self, language: Language) -> Vec<&str> {
        if language == Language::Java {
            let classes = self
                .others
                .difference(&self.variables)
                .chain(&self.types)
                .chain(&self.imports);
            return classes.map(String::as_str).collect();
        }
        let paths = self.imports.iter();
        paths.flat_map(|path| path.split(['/', '.'])).collect()
    }

    /// The text that tells what the program is about: its strings, and the names of its functions
    /// and classes. Variables are left out, because renaming one must never change a verdict.
    pub(crate) fn subject_matter(&self) -> impl Iterator<Item = &str> {
        let names = [&self.calls, &self.functions, &self.classes].into_iter();
        names.flatten().chain(&self.strings).map(String::as_str)
    }

    fn add(&mut self, text: &str, language: Language, reads_macros: bool) {
        let Some(tree) = parse(text, language) else {
            return;
        };
        walk(&tree, |path| {
            let [.., (node, _)] = path else { return };
            let own_text = text_of(*node, text);
            match node.kind() {
                "identifier" | "type_identifier" | "field_identifier" => {
                    self.add_name(own_text, path, text);
                }
                "string_fragment" | "string_content" | "system_lib_string" => {
                    self.add_string(own_text, path);
                }
                // The parser leaves the body of a macro as plain text.
                "preproc_arg" if reads_macros => {
                    self.add(&format!("int _() {{ {own_text}\n; }}"), language, false);
                }
                _ => {}
            }
        });
    }

    fn add_string(&mut self, text: &str, path: &[Step<'_>]) {
        let mut ancestors = path.iter().rev().skip(1).take(2);
        if ancestors.any(|(node, _)| node.kind() == "preproc_include") {
            self.imports
                .insert(text.trim_matches(['<', '>']).to_owned());
        } else if !matches!(path, [.., (it, _), _, _] if it.kind() == "expression_statement") {
            self.strings.push(text.to_owned());
        }
    }

    fn add_name(&mut self, name: &str, path: &[Step<'_>], source: &str) {
        let path = whole_name(path);
        let [outer @ .., (parent, _), (node, field)] = path else {
            return;
        };
        let names = match (parent.kind(), *field) {
            ("call" | "call_expression", "function") | ("method_invocation", "name") => {
                &mut self.calls
            }
            ("method_reference", _) if node.next_sibling().is_none() => &mut self.calls,
            ("function_definition" | "method_declaration", "name")
            | ("function_declarator", "declarator") => &mut self.functions,
            (
                "class_declaration"
                | "interface_declaration"
                | "enum_declaration"
                | "record_declaration"
                | "class_definition"
                | "class_specifier"
                | "struct_specifier",
                "name",
            ) => {
                if outer.len() == 1 && has_modifier(*parent, "public") {
                    self.public_class.get_or_insert_with(|| name.to_owned());
                }
                &mut self.classes
            }
            ("import_declaration", _) => &mut self.imports,
            ("scoped_identifier", "scope") if path.get(1).is_some_and(is_java_import) => {
                &mut self.imports
            }
            ("dotted_name", _) if is_imported_module(path) => &mut self.imports,
            (_, "declarator" | "name") | ("assignment", "left") if is_variable(path) => {
                if is_parameter_of_main(path, source) {
                    self.main_parameters.insert(name.to_owned());
                }
                &mut self.variables
            }
            _ if node.kind() == "type_identifier" => &mut self.types,
            _ => {
                let is_from_sys = name == "argv" && self.imports.contains("sys");
                self.reads_arguments |= is_from_sys || self.main_parameters.contains(name);
                &mut self.others
            }
        };
        names.insert(name.to_owned());
        self.reads_arguments |= name == "argparse" && self.imports.contains(name);
    }
}

/// If the path leads to the last part of a name such as `a.b` or `a::b`, shortens it to that name.
fn whole_name<'a, 'tree>(mut path: &'a [Step<'tree>]) -> &'a [Step<'tree>] {
    while let [outer @ .., (_, field)] = path
        && let Some((parent, _)) = outer.last()
        && matches!(
            (parent.kind(), *field),
            ("attribute", "attribute")
                | ("field_expression", "field")
                | ("qualified_identifier" | "template_function", "name")
        )
    {
        path = outer;
    }
    path
}

fn is_java_import((node, _): &Step<'_>) -> bool {
    node.kind() == "import_declaration"
}

/// A Java import also has a field called `name`, but it declares nothing.
fn is_variable(path: &[Step<'_>]) -> bool {
    matches!(path, [.., (parent, _), (node, _)] if node.kind() != "type_identifier"
        && !matches!(parent.kind(), "scoped_identifier" | "annotation" | "marker_annotation"))
}

fn is_parameter_of_main(path: &[Step<'_>], source: &str) -> bool {
    // A parameter's name is only a few levels below its list, even in `char *argv[]`.
    let mut nearest = path.array_windows().rev().take(6);
    nearest.any(|[(function, _), (_, field)]| {
        let name = (function.child_by_field_name("name"))
            .or_else(|| function.child_by_field_name("declarator"));
        *field == "parameters" && name.and_then(|it| source.get(it.byte_range())) == Some("main")
    })
}

/// True for `a` in `import a.b`, `from a import b` and `from . import a`.
fn is_imported_module(path: &[Step<'_>]) -> bool {
    let [.., (statement, _), (_, field), (node, _)] = path else {
        return false;
    };
    let is_first_part = node.prev_sibling().is_none();
    let statement = match (statement.kind(), path) {
        ("aliased_import", [.., (outer, _), _, _, _]) => outer,
        _ => statement,
    };
    let is_from_this_folder = || {
        let module = statement.child_by_field_name("module_name");
        module.is_some_and(|it| it.kind() == "relative_import" && it.child_count() == 1)
    };
    is_first_part
        && match statement.kind() {
            "import_statement" | "relative_import" => true,
            "import_from_statement" => *field == "module_name" || is_from_this_folder(),
            _ => false,
        }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::Language::{Cpp, Java, Python};

    #[test]
    fn a_java_name_counts_only_where_it_can_be_a_class() {
        let uses_bob = |body: &str| {
            let outline = Outline::of_file(&format!("class A {{ {body} }}"), Java);
            outline.dependencies(Java).contains(&"Bob")
        };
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
            "@Bob void f() {}",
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
        let text = "import a, b as c\nfrom d import bob, e as bob\nif x: import f.g; import h\n\
                    from . import i\nfrom .j import bob\ny = yield from bob\n# import bob";
        let imports = Vec::from_iter(Outline::of_file(text, Python).imports);
        assert_eq!(imports, ["a", "b", "d", "f", "h", "i", "j"]);
    }

    #[test]
    fn a_call_counts_in_code_and_in_a_macro_but_not_in_a_comment_or_a_string() {
        for (language, text, is_a_call) in [
            (Cpp, "int n = std::rand();", true),
            (Cpp, "int n = dice->rand<int>(), m = a.rand();", true),
            (Cpp, "#define ROLL (rand() % 6) // a die\n", true),
            (
                Cpp,
                "#define A 1 // rand()\nint rand; auto s = \"rand()\"; /* rand() */",
                false,
            ),
            (Java, "class A { Object f = Dice::rand; }", true),
            (Java, "class A { int rand = rand.next(); }", false),
            (Python, "print(f'{np.random.rand()}')", true),
            (Python, "rand.seed('rand()') # rand()", false),
        ] {
            let outline = Outline::of_file(text, language);
            assert_eq!(outline.calls("rand"), is_a_call, "{text}");
        }
    }

    #[test]
    fn the_command_line_is_read_through_the_parameter_of_main_whatever_its_name() {
        for (language, text, reads) in [
            (
                Java,
                "class A { void main(String[] words) { f(words[0]); } }",
                true,
            ),
            (
                Java,
                "class A { void main(String[] args) {} void f(int a) { g(a); } }",
                false,
            ),
            (
                Cpp,
                "int main(int n, char *words[]) { return *words[1]; }",
                true,
            ),
            (
                Cpp,
                "int main(int argc, char **argv) { /* argv[1] */ }",
                false,
            ),
            (Python, "import sys\nprint(sys.argv[1])", true),
            (Python, "import sys\nargv = [1]", false),
        ] {
            assert_eq!(
                Outline::of_file(text, language).reads_arguments,
                reads,
                "{text}"
            );
        }
    }

    #[test]
    fn a_program_with_a_syntax_error_still_has_its_main_and_its_includes() {
        let text = "#include \"a/die.h\"\n#include <cmath>\nint main() { int x = ; if ( }";
        let outline = Outline::of_file(text, Cpp);
        assert!(outline.has_main(Cpp));
        assert_eq!(Vec::from_iter(outline.imports), ["a/die.h", "cmath"]);
    }
}
