//! Ways in which programs print their shuffles. The accuracy benchmark uses them too.

/// Prints one order of the numbers from 1. The first argument counts the shuffles.
pub(crate) type Layout = fn(usize, &[usize]) -> String;

pub(crate) const LAYOUTS: [(&str, Layout); 28] = [
    ("spaces", |_, a| join(a, " ") + " \r\n"),
    ("brackets", |_, a| format!("{a:?}\n")),
    ("dashes", |_, a| join(a, "-") + "\n"),
    ("arrows", |_, a| join(a, " -> ") + "\n"),
    ("boxes", |_, a| format!("[{}]\n", join(a, "]["))),
    ("floats", |_, a| format!("[{}.]\n", join(a, ". "))),
    ("numbered", |run, a| format!("{run}. {}\n", join(a, " "))),
    ("counted", |run, a| format!("{run},{}\n", join(a, ","))),
    ("sentence", |run, a| {
        format!("Shuffle {run} of 9000 gave {} today\n", join(a, " "))
    }),
    ("titled", |run, a| {
        format!("--- Here is run {run} ---\n{}\n\n", join(a, "\t"))
    }),
    ("node", |_, a| {
        format!("[\n  {}\n]\n", wrapped(a, ", ", ",\n  "))
    }),
    ("numpy", |_, a| format!("[{}]\n", wrapped(a, "  ", "\n "))),
    ("grid", |_, a| wrapped(a, " ", "\n") + "\n\n"),
    ("pretty", |_, a| format!("{a:#?}\n")),
    ("column", |_, a| join(a, "\n") + "\n\n"),
    ("endless column", |_, a| join(a, "\n") + "\n"),
    ("indexed", |_, a| {
        let rows = a
            .iter()
            .enumerate()
            .map(|(i, item)| format!("a[{i}] = {item}\n"));
        rows.collect::<Vec<_>>().concat() + "\n"
    }),
    ("before and after", |_, a| {
        format!("Before: {:?}\nAfter: {a:?}\n", sorted(a))
    }),
    ("side by side", |_, a| {
        format!("{} => {}\n", join(&sorted(a), " "), join(a, " "))
    }),
    ("wrapper", |_, a| {
        format!("[{}]\n", named(a, ", ", |item| format!("np.int64({item})")))
    }),
    ("letters", |_, a| {
        format!("Shuffled {}\n", named(a, " ", letter))
    }),
    ("joined", |run, a| {
        format!("Run {run}: {}\n", named(a, "", letter))
    }),
    ("words", |_, a| {
        format!("['{}']\n", named(a, "', '", |item| letter(item) + "ndy"))
    }),
    ("cards", |_, a| named(a, " ", |item| card(item, "")) + "\n"),
    ("phrases", |_, a| {
        named(a, ", ", |item| card(item, " of ")) + "\n"
    }),
    ("bare phrases", |_, a| {
        named(a, " ", |item| card(item, " of ")) + "\n"
    }),
    ("tuples", |_, a| {
        format!(
            "[{}]\n",
            named(a, ", ", |item| format!("({})", card(item, ", ")))
        )
    }),
    ("pairs", |_, a| {
        named(a, " ", |item| item.div_ceil(2).to_string()) + "\n"
    }),
];

fn named(items: &[usize], separator: &str, name: fn(usize) -> String) -> String {
    let names: Vec<_> = items.iter().copied().map(name).collect();
    names.join(separator)
}

fn join(items: &[usize], separator: &str) -> String {
    named(items, separator, |item| item.to_string())
}

fn wrapped(items: &[usize], separator: &str, line_end: &str) -> String {
    let rows: Vec<_> = items.chunks(6).map(|row| join(row, separator)).collect();
    rows.join(line_end)
}

fn sorted(items: &[usize]) -> Vec<usize> {
    (1..=items.len()).collect()
}

fn letter(item: usize) -> String {
    let letter = ('A'..='Z').chain('a'..='z').nth(item - 1);
    letter.expect("at most 52 items").to_string()
}

fn card(item: usize, between: &str) -> String {
    let rank = "A 2 3 4 5 6 7 8 9 10 J Q K".split(' ').nth((item - 1) % 13);
    let suit = ["♠", "♥", "♦", "♣"][(item - 1) / 13];
    format!("{}{between}{suit}", rank.expect("a rank"))
}
