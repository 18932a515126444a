//! How often `steplab check shuffle` raises a false alarm, and how many lines it needs to name
//! each fault.

#[path = "../tests/cli/orders/layouts.rs"]
mod layouts;
#[expect(dead_code, reason = "this benchmark takes no medians")]
mod support;

use std::process::Command;

use layouts::{LAYOUTS, Layout};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use support::{STEPLAB, output_of};

const SIZES: [usize; 7] = [3, 4, 5, 8, 13, 20, 52];
/// The sound shuffle is sampled so many times at each of these numbers of lines.
const SOUND_SAMPLES: usize = 1_000;
const SOUND_LINES: [usize; 6] = [5, 30, 100, 300, 1_000, 3_000];
/// In each layout, it is sampled so many times for each size and each of these numbers of shuffles.
const LAYOUT_SAMPLES: usize = 20;
const LAYOUT_SHUFFLES: [usize; 3] = [5, 30, 300];
/// A number of lines is enough if it catches a fault in so many of so many samples.
const FAULTY_SAMPLES: usize = 100;
const LEAST_CAUGHT: usize = 90;
/// So many samples are tried first. If under half are caught, the rest are not worth the time.
const FIRST_SAMPLES: usize = 10;
const MAX_LINES: usize = 50_000;

type Program = fn(&mut [usize], &mut Random);

struct Fault {
    name: &'static str,
    /// What the checker must name, if it knows this mistake.
    cause: Option<&'static str>,
    program: Program,
}

const FAULTS: [Fault; 9] = [
    Fault::new("naive-swap", Some("naive-swap"), naive),
    Fault::new("naive-swap, downwards", Some("naive-swap"), naive_downwards),
    Fault::new("sattolo", Some("sattolo"), sattolo),
    Fault::new("item-stuck", Some("item-stuck"), skip_the_first),
    Fault::new("never-moves", Some("never-moves"), do_nothing),
    Fault::new("same-every-time", Some("same-every-time"), seed_again),
    Fault::new("loses-items", Some("loses-items"), overwrite),
    Fault::new("(a cut)", None, cut),
    Fault::new("(n random swaps)", None, random_swaps),
];

impl Fault {
    const fn new(name: &'static str, cause: Option<&'static str>, program: Program) -> Self {
        Self {
            name,
            cause,
            program,
        }
    }

    fn is_caught_by(&self, answer: &Value) -> bool {
        if answer["verdict"] != "fault" {
            return false;
        }
        let Some(cause) = self.cause else {
            return true;
        };
        let named = answer["causes"].as_array();
        named.is_some_and(|causes| causes.contains(&cause.into()))
    }
}

fn sound(items: &mut [usize], random: &mut Random) {
    items.shuffle(random);
}

fn naive(items: &mut [usize], random: &mut Random) {
    for i in 0..items.len() {
        let j = random.random_range(0..items.len());
        items.swap(i, j);
    }
}

fn naive_downwards(items: &mut [usize], random: &mut Random) {
    for i in (0..items.len()).rev() {
        let j = random.random_range(0..items.len());
        items.swap(i, j);
    }
}

fn sattolo(items: &mut [usize], random: &mut Random) {
    for i in (1..items.len()).rev() {
        let j = random.random_range(0..i);
        items.swap(i, j);
    }
}

fn skip_the_first(items: &mut [usize], random: &mut Random) {
    items[1..].shuffle(random);
}

fn do_nothing(_: &mut [usize], _: &mut Random) {}

fn seed_again(items: &mut [usize], _: &mut Random) {
    items.shuffle(&mut Random::seed_from_u64(42));
}

fn overwrite(items: &mut [usize], random: &mut Random) {
    for i in 0..items.len() {
        let j = random.random_range(i..items.len());
        items[i] = items[j];
    }
}

fn cut(items: &mut [usize], random: &mut Random) {
    items.rotate_left(random.random_range(0..items.len()));
}

fn random_swaps(items: &mut [usize], random: &mut Random) {
    for _ in 0..items.len() {
        let i = random.random_range(0..items.len());
        let j = random.random_range(0..items.len());
        items.swap(i, j);
    }
}

fn plain(_run: usize, items: &[usize]) -> String {
    format!("{items:?}\n")
}

/// What a program prints when it shuffles so many times.
fn printed(
    program: Program,
    layout: Layout,
    size: usize,
    lines: usize,
    random: &mut Random,
) -> String {
    let mut text = String::new();
    for run in 1..=lines {
        let mut items: Vec<_> = (1..=size).collect();
        program(&mut items, random);
        text.push_str(&layout(run, &items));
    }
    text
}

/// The checker's answers on so many samples of a program's output.
fn judged(
    program: Program,
    layout: Layout,
    size: usize,
    lines: usize,
    samples: usize,
    random: &mut Random,
) -> Vec<Value> {
    let folder = tempfile::tempdir().expect("a folder");
    let mut check = Command::new(STEPLAB);
    check.args(["check", "shuffle", "--json"]);
    check.current_dir(folder.path());
    for sample in 0..samples {
        let name = sample.to_string();
        let text = printed(program, layout, size, lines, random);
        std::fs::write(folder.path().join(&name), text).expect("room on the disk");
        check.arg(name);
    }
    output_of(&mut check)
        .lines()
        .map(|line| serde_json::from_str(line).expect("JSON"))
        .collect()
}

fn false_alarms(size: usize, random: &mut Random) -> usize {
    let mut alarms = 0;
    for lines in SOUND_LINES {
        for answer in judged(sound, plain, size, lines, SOUND_SAMPLES, random) {
            if answer["verdict"] == "fault" {
                alarms += 1;
            }
        }
    }
    alarms
}

/// One row of a Markdown table: how often sound samples in this layout are accused, and how often
/// they are not read as what they are.
fn print_layout(name: &str, layout: Layout, random: &mut Random) {
    let (mut samples, mut alarms, mut misread) = (0, 0, 0);
    for size in SIZES {
        for shuffles in LAYOUT_SHUFFLES {
            let truth = format!("{shuffles} orders of {size} items");
            for answer in judged(sound, layout, size, shuffles, LAYOUT_SAMPLES, random) {
                let reading = answer["reading"].as_str().expect("a reading");
                samples += 1;
                alarms += usize::from(answer["verdict"] == "fault");
                misread += usize::from(!reading.starts_with(&truth));
            }
        }
    }
    println!("| {name} | {samples} | {alarms} | {misread} |");
}

/// Given one line, the checker's answer says "Send at least N lines."
fn lines_asked_for(size: usize, random: &mut Random) -> String {
    let answers = judged(sound, plain, size, 1, 1, random);
    let explanation = answers[0]["explanation"].as_str().expect("an explanation");
    let (_, rest) = explanation
        .split_once("at least ")
        .expect("a number of lines");
    rest.split(' ').take(1).collect()
}

/// Tries about an eighth more lines each time, until they are enough.
fn lines_to_catch(fault: &Fault, size: usize, random: &mut Random) -> String {
    let mut lines = 1;
    while lines < MAX_LINES {
        let mut caught_of = |samples| {
            let answers = judged(fault.program, plain, size, lines, samples, random);
            answers
                .iter()
                .filter(|answer| fault.is_caught_by(answer))
                .count()
        };
        if 2 * caught_of(FIRST_SAMPLES) >= FIRST_SAMPLES
            && caught_of(FAULTY_SAMPLES) >= LEAST_CAUGHT
        {
            return lines.to_string();
        }
        lines += 1 + lines / 8;
    }
    "never".to_owned()
}

/// One row of a Markdown table, with a cell for each size.
fn print_row(name: &str, cell: impl FnMut(usize) -> String) {
    println!("| {name} | {} |", SIZES.map(cell).join(" | "));
}

fn main() {
    let mut random = Random::seed_from_u64(1);
    print_row("Items", |size| size.to_string());
    print_row("False alarms in 6,000 sound samples", |size| {
        false_alarms(size, &mut random).to_string()
    });
    print_row("Lines asked for", |size| lines_asked_for(size, &mut random));
    for fault in &FAULTS {
        print_row(fault.name, |size| lines_to_catch(fault, size, &mut random));
    }
    println!("\n| Layout | Sound samples | False alarms | Read otherwise |");
    for (name, layout) in LAYOUTS {
        print_layout(name, layout, &mut random);
    }
}
