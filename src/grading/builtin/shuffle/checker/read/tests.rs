//! The short cut, beside the general rules.

#[path = "../../../../../../tests/cli/orders/layouts.rs"]
mod layouts;

use super::OrderReader;
use crate::labs::shuffle::Algorithm;
use crate::sim::Rng;

/// Enough to go well past the lines that are held back.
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

/// All that was made of the lines, and how many of them the short cut could take.
fn read(lines: &[String], takes_short_cut: bool) -> (String, usize) {
    let mut reader = OrderReader::default();
    let mut fitting = 0;
    for (line, number) in lines.iter().zip(1..) {
        if let Some(stream) = &mut reader.stream {
            stream.short_cut.take_if(|_| !takes_short_cut);
            let short_cut = stream.short_cut.as_mut();
            fitting +=
                usize::from(short_cut.is_some_and(|short_cut| short_cut.read(line).is_some()));
        }
        if let Err(error) = reader.feed(number, line) {
            return (error.to_string(), fitting);
        }
    }
    (format!("{:?}", reader.finish()), fitting)
}

#[test]
fn the_short_cut_reads_what_the_general_rules_read() {
    let damages: [fn(&str) -> String; 5] = [
        str::to_owned,
        |line| line.replacen("12", "11", 1),
        |line| line.replacen('3', "30", 1),
        |line| line.chars().take(line.len() * 3 / 4).collect(),
        |_| "Halfway there".to_owned(),
    ];
    let mut served = Vec::new();
    for (name, layout) in layouts::LAYOUTS {
        let mut lines = long_output(layout);
        if read(&lines, true).1 > 0 {
            served.push(name);
            let place = lines.len() - 12;
            let sound = lines[place].clone();
            for damage in damages {
                lines[place] = damage(&sound);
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
        assert!(served.contains(&name), "{name} is not among {served:?}");
    }
}
