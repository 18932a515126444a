//! Python needs no building. Its own tracing reports the lines.

use super::build::{BuildContext, Built, Runnable, launch_in_work};
use crate::platform::process::Tool;
use crate::sim::{Result, refuse};

const HARNESS: [(&str, &str); 4] = [
    (
        "steplab_reports.py",
        include_str!("harness/steplab_reports.py"),
    ),
    (
        "steplab_surroundings.py",
        include_str!("harness/steplab_surroundings.py"),
    ),
    (
        "steplab_harness.py",
        include_str!("harness/steplab_harness.py"),
    ),
    (
        "steplab_values.py",
        include_str!("harness/steplab_values.py"),
    ),
];

/// What is on the path is often a script that only finds the real one.
const WHERE_IT_IS: &str = "import sys; assert sys.version_info >= (3, 9); \
    print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";

pub(super) fn build(context: &BuildContext<'_>) -> Result<Built> {
    let real_one = |name| Tool::find(name)?.behind(&["-I", "-X", "utf8", "-c", WHERE_IT_IS]);
    let Some(python) = ["python3", "python", "py"].into_iter().find_map(real_one) else {
        refuse!("Python was not found: install Python 3.9 or later, so that `python3` runs");
    };
    let names = context.own_names();
    context.lay_out(&names, &HARNESS)?;
    let arguments = [
        "-B",
        "-u",
        "-X",
        "utf8",
        "../harness/steplab_harness.py",
        context.sources.title(),
    ];
    let mut launch = launch_in_work(Some(python), &arguments);
    // The order of a set of strings goes by their hashes.
    launch.variables.push(("PYTHONHASHSEED", "0".to_owned()));
    Ok(Built::from(Runnable {
        watched: Some(launch),
        plain: None,
        names,
        notes: Vec::new(),
    }))
}
