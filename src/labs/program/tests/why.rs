use serde_json::json;

use super::recordings::start_of;
use super::{example, go_to_line, program};
use crate::labs::program::Program;
use crate::labs::program::call_tree::CallTree;
use crate::labs::program::reads::accesses_of;
use crate::labs::program::why::{About, Fact, Question};
use crate::labs::testing::after;
use crate::sim::History;
use crate::trace::{Language, Place};

fn ask(history: &History, about: About) -> Fact {
    let step = history.step();
    Question { step, about }.fact(history).expect("a fact")
}

/// Gives a fact's line and the facts behind it as one text, and those facts.
fn explain(history: &History, fact: &Fact) -> (String, Vec<Fact>) {
    let explanation = fact
        .explanation(history, &CallTree::of(program(history)))
        .expect("a line");
    let facts: Vec<_> = explanation.facts().cloned().collect();
    let texts: Vec<_> = facts.iter().map(|it| it.text.as_str()).collect();
    (format!("{}: {}", explanation.line, texts.join("; ")), facts)
}

#[test]
fn an_item_leads_to_the_line_that_set_it() {
    let x = Place::variable(Some(0), &"x".into());
    for (from, index, set_on) in [(25, 0, "12:"), (25, 5, "13:"), (21, 0, "17:")] {
        let mut history = example("swap");
        go_to_line(&mut history, from, 1);
        let (text, _) = explain(&history, &ask(&history, About::Value(x.child(index))));
        assert!(
            text.starts_with(set_on),
            "x[{index}] at line {from}: {text}"
        );
    }
}

#[test]
fn output_leads_through_returns_and_arguments_to_a_condition() {
    let history = example("fibonacci");
    let mut fact = ask(&history, About::Output);
    assert_eq!(fact.text, "It printed “5”");
    for (expected, next) in [
        ("12: fib(5) returned 5", 0),
        (
            "9: one_back = 3; two_back = 2; The condition on line 5 was false",
            1,
        ),
        (
            "8: n = 5; fib(3) returned 2; The condition on line 5 was false",
            1,
        ),
        (
            "9: one_back = 1; two_back = 1; The condition on line 5 was false",
            2,
        ),
        ("5: n = 3; Line 8 called fib", 0),
        // The call has not returned yet when it gets its argument.
        ("8: n = 5; The condition on line 5 was false", 0),
        ("12: ", 0),
    ] {
        let (text, facts) = explain(&history, &fact);
        assert_eq!(text, expected);
        fact = facts.get(next).cloned().unwrap_or(fact);
    }
}

#[test]
fn a_link_leads_to_the_turn_of_the_loop_that_changed_it() {
    let history = example("reverse");
    let next = Place::variable(Some(0), &"head".into()).child(1);
    let fact = ask(&history, About::Value(next));
    assert_eq!(fact.text, "head.next = Node{value=30, next=Node}");
    let (text, _) = explain(&history, &fact);
    assert_eq!(
        text,
        "17: node = Node{value=40, next=null}; done = Node{value=30, next=Node}; The condition on line 15 was true; \
 Line 8 made it Node{value=30, next=null}; Line 9 made it Node{value=30, next=Node}; Line 17 made it Node{value=30, next=Node}"
    );
}

#[test]
fn a_statement_reads_its_items_and_fields_but_not_its_targets() {
    let point = json!({ "kind": "Point", "fields": [["x", 1], ["y", 2]] });
    let mut step = vec![json!({ "call": { "function": "main", "file": 0 } })];
    for (name, value) in [
        ("a", json!([5, 6, 7])),
        ("i", json!(1)),
        ("n", json!(2)),
        ("p", point),
    ] {
        step.push(json!({ "set": [{ "call": 0, "name": name }, value] }));
    }
    let program: Program = after(1, &start_of(&json!([step]), &json!("wants-line")));
    for (language, statement, expected) in [
        (Language::Java, "n = a[i + 1] * p.x;", "i a[2] p.x"),
        (Language::Java, "p.x = n;", "p n"),
        (Language::Java, "a[i] = n; // i", "i n"),
        (Language::Java, "n += a[a.length - 1];", "n a[2]"),
        (Language::Java, "if (n == a[f(i)] || q.n > 0)", "n a i"),
        (Language::Java, "a[n + 1] = \"i\";", "n a"),
        (Language::Cpp, "for (int i = 0; p->y <= n; )", "p->y n"),
        (Language::Cpp, "scanf(\"%d\", &n); cin >> i;", ""),
        (
            Language::Python,
            "a[i], n = a[-1], a[n // 2]",
            "i a[-1] n a[1]",
        ),
        (Language::Python, "for i, n in a:", "a"),
        (Language::Python, "print(f'{p.y:3} {i=}', 'n')", "p.y i"),
    ] {
        let reads = accesses_of(statement, language, &program.snapshot).reads;
        let names: Vec<_> = reads.iter().map(|it| it.name.as_str()).collect();
        assert_eq!(names.join(" "), expected, "{statement}");
    }
}
