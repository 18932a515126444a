//! Python needs no compiling. The harness traces lines with `sys.settrace`.

use super::build::{BuildContext, Built, Runnable, harness_file, launch_in_work};
use super::syntax::Outline;
use crate::platform::process::Tool;
use crate::sim::Result;
use crate::trace::Sources;

const HARNESS: [(&str, &str); 7] = [
    harness_file!("steplab_reports.py"),
    harness_file!("steplab_environment.py"),
    harness_file!("steplab_harness.py"),
    harness_file!("steplab_marks.py"),
    harness_file!("steplab_objects.py"),
    harness_file!("steplab_tracer.py"),
    harness_file!("steplab_values.py"),
];

/// The `python` on the PATH is often a wrapper script, so ask it where the real interpreter is.
const LOCATE_SCRIPT: &str = "import sys; assert sys.version_info >= (3, 9); \
    print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";

/// These modules keep no state, or only what the harness resets after each game.
const STATELESS_MODULES: &str =
    "bisect collections heapq itertools math operator random string sys time typing";
/// These can reach other modules, or can leave something behind.
const FAR_REACHING_NAMES: &str = "__import__ __del__ eval exec open modules path reconfigure detach settrace setprofile set_int_max_str_digits";

pub(super) fn can_share_process(sources: &Sources) -> bool {
    let outline = Outline::of(sources);
    let is_stateless = |module: &String| STATELESS_MODULES.split(' ').any(|it| it == module);
    outline.imports.iter().all(is_stateless)
        && !FAR_REACHING_NAMES
            .split(' ')
            .any(|name| outline.uses(name) || outline.defines(name))
}

pub(super) fn find() -> Option<Tool> {
    let mut launchers = ["python3", "python", "py"].into_iter().flat_map(Tool::all);
    launchers.find_map(|it| it.behind(&["-I", "-X", "utf8", "-c", LOCATE_SCRIPT]))
}

pub(super) fn build(context: &BuildContext<'_>, python: Tool) -> Result<Built> {
    let names = context.source_names();
    context.write_files(&names, &HARNESS)?;
    let arguments = [
        "-B",
        "-u",
        "-X",
        "utf8",
        "../harness/steplab_harness.py",
        context.sources.title(),
    ];
    let mut launch = launch_in_work(Some(python), &arguments);
    // Fix the hash seed, so that a set of strings has the same order in every run.
    launch.variables.push(("PYTHONHASHSEED", "0".to_owned()));
    Ok(Runnable::new(launch, names).into())
}
