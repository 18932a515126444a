//! `steplab check shuffle`, on orders as programs really print them.

mod layouts;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use self::layouts::{LAYOUTS, Layout};
use super::{Folder, data};

type Program = fn(&mut [usize], &mut Random);

fn fair(items: &mut [usize], random: &mut Random) {
    items.shuffle(random);
}

fn naive(items: &mut [usize], random: &mut Random) {
    for i in 0..items.len() {
        items.swap(i, random.random_range(0..items.len()));
    }
}

fn sattolo(items: &mut [usize], random: &mut Random) {
    for i in 1..items.len() {
        items.swap(i, random.random_range(0..i));
    }
}

fn plain(_run: usize, items: &[usize]) -> String {
    format!("{items:?}\n")
}

fn printed(program: Program, layout: Layout, size: usize, shuffles: usize) -> String {
    let mut random = Random::seed_from_u64((size * shuffles) as u64);
    let mut text = String::new();
    for run in 1..=shuffles {
        let mut items: Vec<_> = (1..=size).collect();
        program(&mut items, &mut random);
        text += &layout(run, &items);
    }
    text
}

/// The answer for each text, as its verdict and causes, and then in full.
fn check_all(texts: &[String]) -> Vec<(String, Value)> {
    let folder = Folder::new();
    // With a second input, even an error is reported as JSON.
    folder.write("empty", "");
    let mut line = "check shuffle --json empty".to_owned();
    for (index, text) in texts.iter().enumerate() {
        folder.write(&index.to_string(), text);
        line = format!("{line} {index}");
    }
    let mut answers = Vec::new();
    for line in folder.run(&line).out.lines().skip(1) {
        let answer: Value = serde_json::from_str(line).expect("JSON");
        let causes = answer["causes"].as_array().expect("causes");
        let words = [&answer["verdict"]].into_iter().chain(causes);
        let words: Vec<_> = words.filter_map(Value::as_str).collect();
        answers.push((words.join(" "), answer));
    }
    assert_eq!(answers.len(), texts.len());
    answers
}

/// Each case is a text, its verdict and causes, and some words of its explanation.
#[track_caller]
fn assert_answers(cases: &[(String, &str, &str)]) {
    let texts: Vec<_> = cases.iter().map(|(text, ..)| text.clone()).collect();
    let mut wrong = Vec::new();
    for ((text, verdict, words), (given, answer)) in cases.iter().zip(check_all(&texts)) {
        if given != *verdict || !answer.to_string().contains(words) {
            let start: String = text.chars().take(50).collect();
            wrong.push(format!("{start:?} should be {verdict}, {words}: {answer}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_stored_output_gets_its_verdict() {
    let read = |name: &str| std::fs::read_to_string(data(&format!("orders/{name}"))).expect(name);
    let table = read("verdicts.csv");
    let rows: Vec<Vec<_>> = table
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect())
        .collect();
    assert_eq!(rows.len(), 11);
    let texts: Vec<_> = rows.iter().map(|row| read(row[0])).collect();
    for (row, (given, answer)) in rows.iter().zip(check_all(&texts)) {
        let (verdict, causes) = given.split_once(' ').unwrap_or((&given, ""));
        assert!(row[1].contains(verdict), "{row:?}: {answer}");
        assert_eq!(causes, row[2], "{row:?}: {answer}");
    }
    let reading = "500 orders of 8 items; the sorted line before each was left out";
    assert_answers(&[
        (
            read("shuffle-before-after.txt"),
            "pass",
            &format!(r#""reading":"{reading}""#),
        ),
        (read("shuffle-source.txt"), "error", "source code"),
        (read("shuffle-each-swap.txt"), "unsure", "Step through it"),
        (
            read("shuffle-undefined.txt"),
            "fault index-out-of-range",
            "Line 12 ",
        ),
    ]);
}

#[test]
fn in_every_layout_a_fair_shuffle_is_read_whole_and_never_accused() {
    let mut wrong = Vec::new();
    for (size, shuffles) in [(3, 40), (5, 4), (8, 100), (13, 12), (52, 15)] {
        let texts = LAYOUTS.map(|(_, layout)| printed(fair, layout, size, shuffles));
        for ((name, _), (verdict, answer)) in LAYOUTS.iter().zip(check_all(&texts)) {
            let reading = answer["reading"].as_str().expect("a reading");
            if verdict != "unsure"
                || !reading.starts_with(&format!("{shuffles} orders of {size} items"))
            {
                wrong.push(format!("{name}, {size} items: {answer}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn in_every_layout_a_bias_is_found() {
    let texts = LAYOUTS.map(|(_, layout)| printed(sattolo, layout, 8, 200));
    for ((name, _), (verdict, answer)) in LAYOUTS.iter().zip(check_all(&texts)) {
        // Copies hide which of them stayed in its place.
        let expected = if *name == "pairs" {
            "fault"
        } else {
            "fault sattolo"
        };
        assert_eq!(verdict, expected, "{name}: {answer}");
    }
}

#[test]
fn output_that_may_come_from_a_fair_shuffle_is_unsure() {
    let in_layout = |layout| printed(fair, layout, 8, 500);
    let mut sorted_lines: Vec<_> = printed(fair, plain, 4, 2_000)
        .lines()
        .map(str::to_owned)
        .collect();
    sorted_lines.sort();
    assert_answers(&[
        (
            in_layout(|run, a| plain(run, &a[..5])),
            "unsure",
            "parts of an array",
        ),
        (
            in_layout(|run, a| plain(run, &a[..7])),
            "unsure",
            "parts of an array",
        ),
        (
            in_layout(|run, a| plain(run, a).repeat(2)),
            "unsure",
            "2 times running",
        ),
        (
            in_layout(|_, a| format!("{a:?}\n").replace(']', ", null]")),
            "unsure",
            "Every line is odd",
        ),
        (
            in_layout(|_, a| format!("8 {a:?}\n").replace([',', '[', ']'], "")),
            "unsure",
            "a label",
        ),
        (sorted_lines.join("\n"), "unsure", "in sorted order"),
        (
            in_layout(|run, a| match run % 7 {
                2 | 3 => plain(run, &[1, 2, 3, 4, 5, 6, 7, 8]) + plain(run, a).as_str(),
                _ => plain(run, a),
            }),
            "unsure",
            "there too often",
        ),
        (
            in_layout(plain) + in_layout(plain).replace('8', "0").as_str(),
            "unsure",
            "different arrays",
        ),
        (
            printed(fair, plain, 12, 500).replace(", ", ""),
            "unsure",
            "run together",
        ),
    ]);
}

#[test]
fn titles_and_starting_orders_are_left_out() {
    let orders = printed(fair, plain, 8, 500);
    let mut chain = String::new();
    let mut items: Vec<_> = (1..=8).collect();
    let mut random = Random::seed_from_u64(1);
    for _ in 0..1_000 {
        chain += &plain(0, &items);
        naive(&mut items, &mut random);
        chain += &plain(0, &items);
    }
    let from_the_top: Layout = |_, a| {
        let reversed: Vec<_> = a.iter().map(|item| 9 - item).collect();
        format!("[8, 7, 6, 5, 4, 3, 2, 1]\n{reversed:?}\n")
    };
    assert_answers(&[
        (
            format!("[0, 1, 2, 3, 4, 5, 6, 7]\n{orders}"),
            "pass",
            "Skipped 1 line",
        ),
        (format!("{orders}[3, 1, 2, 4, 5"), "pass", "line 501"),
        (
            plain(0, &[1, 2, 3, 4, 5, 6, 7, 8]) + printed(sattolo, plain, 8, 50).as_str(),
            "fault sattolo",
            "at the top was left out",
        ),
        (
            printed(naive, from_the_top, 8, 1_000),
            "fault naive-swap",
            "starting order before each",
        ),
        (
            chain,
            "fault naive-swap",
            "compared with the order printed before",
        ),
    ]);
}

#[test]
fn a_number_that_counts_the_lines_is_not_a_flawed_order() {
    let joined: Layout = |run, a| format!("Run {run}: {}{}{}\n", a[0], a[1], a[2]);
    assert_answers(&[
        (
            printed(fair, joined, 3, 4_000),
            "pass",
            "each character is an item",
        ),
        (
            "1 2 1 3\n2 3 1 2\n".to_owned(),
            "unsure",
            "2 orders of 3 items",
        ),
        ("1. 2\n2. 3\n3. 1\n".to_owned(), "unsure", ""),
        (
            "Run 1 of 9 gave 2 1 3\nRun 2 of 9 gave 2 1 3\n".to_owned(),
            "unsure",
            "",
        ),
    ]);
}

#[test]
fn two_mistakes_made_together_are_both_named() {
    let in_blocks: Layout = |run, a| plain(run, a).repeat(5 + run % 3);
    assert_answers(&[
        (
            printed(|a, random| sattolo(&mut a[1..], random), plain, 8, 100),
            "fault sattolo item-stuck",
            "",
        ),
        (
            printed(|a, random| naive(&mut a[..7], random), plain, 8, 1_000),
            "fault item-stuck naive-swap",
            "",
        ),
        (
            printed(sattolo, in_blocks, 8, 20),
            "fault reseeded sattolo",
            "",
        ),
        (
            printed(naive, in_blocks, 8, 1_000),
            "fault reseeded naive-swap",
            "",
        ),
        (printed(fair, in_blocks, 8, 100), "fault reseeded", ""),
    ]);
}

#[test]
fn lost_items_are_found_in_every_kind_of_item() {
    let overwrite: Program = |a, random| {
        for i in 0..a.len() {
            a[i] = a[random.random_range(i..a.len())];
        }
    };
    let past_the_end: Program = |a, random| {
        a.shuffle(random);
        if let Some(item) = a.get_mut(random.random_range(0..2 * a.len())) {
            *item = 32_767;
        }
    };
    let mut cases = vec![(
        printed(past_the_end, plain, 8, 100),
        "fault index-out-of-range loses-items",
        "32767 has come in",
    )];
    for (name, layout) in LAYOUTS {
        if [
            "spaces",
            "node",
            "sentence",
            "before and after",
            "joined",
            "words",
            "phrases",
            "pairs",
        ]
        .contains(&name)
        {
            cases.push((
                printed(overwrite, layout, 8, 100),
                "fault loses-items",
                "is lost",
            ));
        }
    }
    assert_answers(&cases);
}

/// Prints the items in `start`, shuffled by `program` 600 times, with `label` before each.
fn from_start(program: Program, start: [usize; 8], label: &str) -> String {
    let mut random = Random::seed_from_u64(2);
    let shuffled = |_| {
        let mut items = start;
        program(&mut items, &mut random);
        format!("{label}{items:?}\n")
    };
    (0..600).map(shuffled).collect()
}

#[test]
fn a_start_that_is_not_sorted_hides_no_bias() {
    let (uneven, even) = ([5, 9, 12, 7, 3, 20, 1, 15], [3, 8, 1, 6, 4, 7, 2, 5]);
    let mut cases = vec![(from_start(fair, uneven, ""), "unsure", "is not known")];
    for start in [uneven, even] {
        let labelled =
            |program| format!("Items: {start:?}\n{}", from_start(program, start, "Now "));
        let left_out = "600 orders of 8 items; the starting order at the top";
        cases.extend([
            (labelled(fair), "pass", left_out),
            (labelled(naive), "fault naive-swap", left_out),
            (labelled(sattolo), "fault sattolo", left_out),
            (
                format!("{start:?}\n{}", from_start(naive, start, "")),
                "fault naive-swap",
                "if the first order is the start",
            ),
        ]);
    }
    assert_answers(&cases);
}

#[test]
fn labels_menus_and_wrappers_are_not_read_as_items() {
    fn spaced(items: &[usize], name: fn(usize) -> String) -> String {
        let names: Vec<_> = items.iter().copied().map(name).collect();
        names.join(" ")
    }
    let layouts: [Layout; 7] = [
        |run, a| format!("Deck {run}: {}\n", spaced(a, |it| format!("{it}S"))),
        |_, a| {
            let order = spaced(a, |it| it.to_string());
            format!("1. Shuffle\n2. Quit\nChoice: 1\n{order}\n")
        },
        |_, a| format!("Again? y\n{}\n", spaced(a, |it| format!("P{it}"))),
        |_, a| format!("Size: 8\n{}\n", spaced(a, |it| it.to_string())),
        |_, a| format!("[{}]\n", spaced(a, |it| format!("np.int64({it}),"))),
        |_, a| format!("[{}]\n", spaced(a, |it| format!("Card(value={it}),"))),
        |_, a| format!("[{}]\n", spaced(a, |it| format!("{it} kg,"))),
    ];
    let cases = layouts.map(|layout| {
        [(fair as Program, "pass"), (naive, "fault naive-swap")].map(|(program, verdict)| {
            let text = printed(program, layout, 12, 400);
            (text, verdict, "400 orders of 12 items")
        })
    });
    assert_answers(cases.as_flattened());
}

#[test]
fn random_draws_beside_an_order_are_not_lost_items() {
    let with_draws = |size: usize, is_fair: bool, print: fn(&[usize], &[usize]) -> String| {
        let mut random = Random::seed_from_u64(3);
        let shuffled = |_| {
            let mut items: Vec<_> = (0..size).collect();
            let lowest = |i| if is_fair { i } else { 0 };
            let draw = |i| random.random_range(lowest(i)..size);
            let draws: Vec<_> = (0..size).map(draw).collect();
            for (i, &j) in draws.iter().enumerate() {
                items.swap(i, j);
            }
            print(&draws, &items)
        };
        (0..4_000).map(shuffled).collect::<String>()
    };
    let mut cases = Vec::new();
    for size in [3, 8] {
        for print in [
            |draws: &[usize], a: &[usize]| format!("Drawn: {draws:?}\nOrder: {a:?}\n"),
            |draws: &[usize], a: &[usize]| format!("{a:?} from {draws:?}\n"),
        ] {
            let read = "the random draws beside each were left out";
            cases.push((with_draws(size, true, print), "pass", read));
            cases.push((with_draws(size, false, print), "fault naive-swap", read));
        }
    }
    let without_the_last = |draws: &[usize], a: &[usize]| format!("{:?}\n{a:?}\n", &draws[..7]);
    cases.push((
        with_draws(8, true, without_the_last),
        "pass",
        "4,000 orders",
    ));
    // These draws cannot be replayed, so they may also be the results of a second shuffle.
    let backwards = |draws: &[usize], a: &[usize]| {
        format!("{a:?}\n{:?}\n", draws.iter().rev().collect::<Vec<_>>())
    };
    cases.push((with_draws(8, true, backwards), "unsure", "alternate"));
    assert_answers(&cases);
}
