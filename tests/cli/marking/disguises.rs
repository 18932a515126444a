//! A seeded property test: comments, the names of variables and layout change no verdict.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use tree_sitter::{Node, Parser};

use super::rules::{apply, changes_of, verdicts};
use super::{source, text};
use crate::Folder;

const CHANGES_FOR_EACH_LAB: usize = 6;
/// Each of these would mislead a search of the text.
const COMMENTS: [&str; 10] = [
    "no numpy or scipy here, and no math.exp(x)",
    "use clock() or FsPassedTime",
    "pig: roll the dice, and hold to end your turn",
    "the cannon's ball hits an obstacle or the target, by gravity",
    "args[0] and argv[1]",
    "srand(time(0)); rand(); std::shuffle(a, b);",
    "FsOpenWindow(0, 0, 400, 400, 1); #include <windows.h> <conio.h>",
    "import secrets; datetime.now(); Instant.now()",
    "int main() {} public class Other {} if __name__ == '__main__':",
    "number of terms: error while writing, No space left on device",
];
const NAMES: &str = "numpy scipy terminal pig hold dice die obstacle cannon gravity taylor fisher \
    permut arguments urandom randomUUID cinema FsOpenWindows srandom_ steplab match_ flip";
/// The nodes in which a name can only be a variable's own.
const DECLARATIONS: [(&str, &str); 8] = [
    ("variable_declarator", "name"),
    ("formal_parameter", "name"),
    ("init_declarator", "declarator"),
    ("parameter_declaration", "declarator"),
    ("array_declarator", "declarator"),
    ("declaration", "declarator"),
    ("assignment", "left"),
    ("for_statement", "left"),
];

/// The tokens in order. A string or a line for the preprocessor is one token.
fn add_tokens<'tree>(node: Node<'tree>, tokens: &mut Vec<Node<'tree>>) {
    let is_whole = node.kind().ends_with("_literal") && node.kind() != "compound_literal";
    if node.child_count() == 0 || is_whole || node.kind().starts_with("preproc") {
        tokens.push(node);
    } else {
        node.children(&mut node.walk())
            .for_each(|child| add_tokens(child, tokens));
    }
}

fn is_field(node: Node<'_>, places: &[(&str, &str)]) -> bool {
    node.parent().is_some_and(|parent| {
        let holds = |field| parent.child_by_field_name(field) == Some(node);
        places
            .iter()
            .any(|&(kind, field)| parent.kind() == kind && holds(field))
    })
}

/// A new name for each variable whose name means nothing else in the program.
fn new_names<'a>(
    tokens: &[Node<'_>],
    code: &'a str,
    rng: &mut impl RngExt,
) -> BTreeMap<&'a str, String> {
    let members = [
        ("attribute", "attribute"),
        ("field_access", "field"),
        ("keyword_argument", "name"),
        ("method_invocation", "name"),
        ("call", "function"),
        ("call_expression", "function"),
    ];
    let names_where = |is_wanted: &dyn Fn(Node<'_>) -> bool| -> BTreeSet<&'a str> {
        let wanted = tokens.iter().filter(|&&token| is_wanted(token));
        wanted.map(|token| &code[token.byte_range()]).collect()
    };
    let variables = names_where(&|it| it.kind() == "identifier" && is_field(it, &DECLARATIONS));
    let others = names_where(&|it| it.kind() != "identifier" || is_field(it, &members));
    let mut unused: Vec<_> = NAMES
        .split_whitespace()
        .filter(|it| !code.contains(it))
        .collect();
    unused.shuffle(rng);
    let names = (unused.into_iter().map(str::to_owned)).chain((0..).map(|it| format!("v{it}")));
    variables.difference(&others).copied().zip(names).collect()
}

fn disguised(name: &str, code: &str, rng: &mut impl RngExt) -> String {
    let (grammar, is_python) = match name.rsplit('.').next() {
        Some("py") => (tree_sitter_python::LANGUAGE, true),
        Some("java") => (tree_sitter_java::LANGUAGE, false),
        _ => (tree_sitter_cpp::LANGUAGE, false),
    };
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).expect("a grammar");
    let tree = parser.parse(code, None).expect("a tree");
    let mut tokens = Vec::new();
    add_tokens(tree.root_node(), &mut tokens);
    let names = new_names(&tokens, code, rng);
    assert!(!names.is_empty(), "{name}");

    let (mut result, mut end) = (String::new(), 0);
    for token in tokens {
        let gap = &code[end..token.start_byte()];
        let comment = COMMENTS.choose(rng).expect("a comment");
        let can_join =
            !result.ends_with('\n') && !result.lines().last().is_some_and(|it| it.contains("//"));
        let gap = match gap.rsplit_once('\n') {
            Some((_, indent)) if is_python => {
                format!("  # {comment}\n\n{}", indent.replace("    ", "\t"))
            }
            None if is_python || gap.is_empty() => gap.replace(' ', "  "),
            _ if !can_join || token.kind().starts_with("preproc") => format!("\n// {comment}\n"),
            _ => {
                [" ", " ", "\n\t", &format!(" /* {comment} */ ")][rng.random_range(0..4)].to_owned()
            }
        };
        let own = &code[token.byte_range()];
        result += gap.as_str();
        result += names.get(own).map_or(own, String::as_str);
        end = token.end_byte();
    }
    result.replace('\n', "\r\n")
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn comments_names_and_layout_change_no_verdict() {
    let seed = std::env::var("STEPLAB_DISGUISE_SEED").map_or(1, |it| it.parse().expect("a seed"));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    for lab in ["exp", "pig", "memory", "shuffle", "cannon"] {
        let folder = Folder::new();
        let all = changes_of(lab);
        let changes: Vec<_> = all.sample(&mut rng, CHANGES_FOR_EACH_LAB).collect();
        let sound: BTreeSet<_> = changes.iter().map(|it| text(it, "program")).collect();
        let programs = (changes.iter().map(|change| apply(lab, change))).chain(
            sound
                .iter()
                .map(|&name| (name.to_owned(), source(lab, name))),
        );
        let mut texts = Vec::new();
        for (index, (name, code)) in programs.enumerate() {
            texts.push(disguised(&name, &code, &mut rng));
            folder.hand_in(&format!("class/student-{index:02}/{name}"), &texts[index]);
        }
        let (_, students) = folder.mark(&format!("{lab} --class class"));
        assert_eq!(students.len(), texts.len());
        for (index, marks) in students.iter().enumerate() {
            let context = format!("{}\n{marks}", texts[index]);
            if let Some(change) = changes.get(index) {
                assert_eq!(verdicts(marks), change["verdicts"], "{context}");
                assert_eq!(marks["score"], change["score"], "{context}");
            } else {
                assert_eq!(marks["verdict"], "pass", "{context}");
            }
        }
    }
}
