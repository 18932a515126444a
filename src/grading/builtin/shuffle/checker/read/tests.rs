//! Compares the fast path with the general parser.

#[path = "../../../../../../tests/cli/orders/layouts.rs"]
mod layouts;

use super::OrderReader;
use crate::labs::shuffle::Algorithm;
use crate::sim::Rng;

/// Long enough to go well past the buffered lines.
fn long_output(layout: layouts::Layout) -> Vec<String> {
    let mut rng = Rng::new(1, "orders");
    let mut text = String::new();
    for run in 1..=2_000 {
        let mut items: Vec<_> = (1..=20).collect();
        Algorithm::FisherYates.shuffle(20, &mut rng, |i, j| items.swap(i, j));
        text += &layout(run, &items);
    }
    text.lines().map(str::to_owned).collect()
}

/// Returns the whole result as text, and how many lines the fast path could read.
fn read(lines: &[String], uses_fast_path: bool) -> (String, usize) {
    let mut reader = OrderReader::default();
    let mut fitting = 0;
    for (line, number) in lines.iter().zip(1..) {
        if let Some(stream) = &mut reader.stream {
            stream.fast_path.take_if(|_| !uses_fast_path);
            let fast_path = stream.fast_path.as_mut();
            fitting +=
                usize::from(fast_path.is_some_and(|fast_path| fast_path.read(line).is_some()));
        }
        if let Err(error) = reader.feed(number, line) {
            return (error.to_string(), fitting);
        }
    }
    (format!("{:?}", reader.finish()), fitting)
}

#[test]
fn the_fast_path_reads_the_same_as_the_general_parser() {
    let corruptions: [fn(&str) -> String; 5] = [
        str::to_owned,
        |line| line.replacen("12", "11", 1),
        |line| line.replacen('3', "30", 1),
        |line| line.chars().take(line.len() * 3 / 4).collect(),
        |_| "Halfway there".to_owned(),
    ];
    let mut supported = Vec::new();
    for (name, layout) in layouts::LAYOUTS {
        let mut lines = long_output(layout);
        if read(&lines, true).1 > 0 {
            supported.push(name);
            let place = lines.len() - 12;
            let valid = lines[place].clone();
            for corrupt in corruptions {
                lines[place] = corrupt(&valid);
                assert!(
                    read(&lines, true).0 == read(&lines, false).0,
                    "{name}: {}",
                    lines[place]
                );
            }
        }
    }
    for name in [
        "spaces",
        "brackets",
        "numbered",
        "sentence",
        "side by side",
        "words",
        "pairs",
    ] {
        assert!(
            supported.contains(&name),
            "{name} is not among {supported:?}"
        );
    }
}
