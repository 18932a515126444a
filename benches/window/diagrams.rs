//! The time that a frame of Your code takes to build, with many objects in the diagram.

use std::path::Path;

use crate::support::{STEPLAB, median};
use crate::watched::{Watched, xdotool};

const NODE: &str = "
class Node:
    def __init__(self, key):
        self.key, self.left, self.right, self.next = key, None, None, None
";

/// Each makes `SIZE` objects, and leaves them in `n`.
const STRUCTURES: [(&str, &str); 4] = [
    (
        "a list",
        "n = None\nfor i in range(SIZE):\n    m = Node(i)\n    m.next, n = n, m",
    ),
    (
        "a search tree",
        "import random\nn = Node(0.5)\nfor i in range(SIZE - 1):\n    m, key = n, random.random()\n    \
         while below := m.left if key < m.key else m.right: m = below\n    \
         setattr(m, 'left' if key < m.key else 'right', Node(round(key, 5)))",
    ),
    (
        "lists of objects",
        "rows = [[Node(i) for i in range(99)] for j in range(SIZE // 100)]\nn = rows[-1][-1]",
    ),
    (
        "a random graph",
        "import random\nnodes = [Node(i) for i in range(SIZE // 2)]\nfor n in nodes:\n    \
         n.left = random.sample(nodes, 2)",
    ),
];

/// Every one of these steps changes an object, so each needs a new scene and an animation.
const CHANGES: &str = "\nfor i in range(20): n.key = i\n";

fn time_frames(window: &Watched, what: &str) {
    window.settle();
    xdotool(&format!(
        "key --delay 150 {}",
        ["Left"; 10]
            .into_iter()
            .chain(["Right"; 10])
            .collect::<Vec<_>>()
            .join(" ")
    ));
    let mut step = None;
    let (mut first_frames, mut all) = (Vec::new(), Vec::new());
    for frame in window.frames.try_iter() {
        all.push(frame.microseconds / 1e3);
        if step.replace(frame.step) != Some(frame.step) {
            first_frames.push(frame.microseconds / 1e3);
        }
    }
    let slowest = all.iter().copied().fold(0.0, f64::max);
    println!(
        "  {what} (ms): median {:.2}, at a new step {:.2}, slowest {slowest:.2}",
        median(all),
        median(first_frames)
    );
}

pub(crate) fn measure(home: &Path) {
    for (name, text) in STRUCTURES {
        for size in [1_000, 10_000] {
            let source = home.join("objects.py");
            let text = [NODE, &text.replace("SIZE", &size.to_string()), CHANGES].concat();
            std::fs::write(&source, text).expect("a source");
            let source = source.display().to_string();
            let window = Watched::open(STEPLAB, &["record", &source, "--seed", "1"], home);
            window.settle();
            xdotool("search --onlyvisible --name ^steplab$ windowfocus --sync key End");
            println!("{name} of {size} objects, building a frame while stepping");
            time_frames(&window, "folded");
            xdotool("key z");
            time_frames(&window, "unfolded");
            // The wheel, with Ctrl, over the diagram.
            xdotool(
                "search --onlyvisible --name ^steplab$ mousemove --window %1 900 600 \
                 keydown ctrl click --repeat 30 --delay 30 5 keyup ctrl mousemove 0 0",
            );
            time_frames(&window, "unfolded and zoomed out");
        }
    }
}
