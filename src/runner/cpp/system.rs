//! How building a program differs between Linux, macOS and Windows.

use itertools::Itertools;

use super::words;
use crate::platform::process::Tool;

pub(super) const PROGRAM: &str = if cfg!(windows) {
    "build/program.exe"
} else {
    "build/program"
};
/// `MinGW`'s GCC has none. It can still check an index against the size of its array.
pub(super) const HAS_ADDRESS_SANITIZER: bool = !cfg!(windows);
pub(super) const FILLS_BLOCKS: bool = cfg!(all(target_os = "linux", target_pointer_width = "64"));
const WRAP_ALLOCATORS: &str = "-Wl,--wrap=malloc,--wrap=_Znwm,--wrap=_Znam";

/// The functions that the harness replaces on Windows. See `harness/steplab_windows.h`.
const WRAPPED_ON_WINDOWS: &str = "main abort system malloc calloc realloc free strdup _strdup \
    time _time64 clock clock_gettime clock_gettime64 gettimeofday nanosleep nanosleep64 \
    Sleep GetTickCount GetTickCount64 rand exp expf expl pow powf powl tgamma \
    __imp__time64 __imp__strdup __imp_Sleep __imp_GetTickCount __imp_GetTickCount64 \
    _ZNSt13random_device9_M_getvalEv _ZNSt8ios_base15sync_with_stdioEb";
/// The first is Linux's, so that a deep recursion fares alike. Probes get room to spare.
const STACK_BYTES: [usize; 2] = [8 << 20, 32 << 20];

pub(in crate::runner) fn find_compiler() -> Option<Tool> {
    if cfg!(windows) {
        // The probes are written for 64 bits, and Cygwin's programs need its own library.
        let is_suitable = |tool: &Tool| {
            let target = tool.ask(&["-dumpmachine"]).unwrap_or_default();
            // Older editors bring a GCC of their own, which gives no columns for the probes.
            let is_recent = tool.version("-dumpversion").is_some_and(|it| it.0 >= 9);
            target.starts_with("x86_64") && target.contains("mingw") && is_recent
        };
        Tool::all("g++").find(is_suitable)
    } else if cfg!(target_os = "macos") {
        let compiler = Tool::find("clang++")?;
        // The launcher in /usr/bin would have told the compiler where the system's headers are.
        let sdk = Tool::at("/usr/bin/xcrun".into()).ask(&["--show-sdk-path"])?;
        Some(compiler.with_variable("SDKROOT", sdk.trim()))
    } else {
        Tool::find("g++").or_else(|| Tool::find("clang++"))
    }
}

/// From C++23 on, an older `MinGW` cannot link `shared_ptr` or `typeid` statically.
pub(super) fn can_link(compiler: &Tool, standard: &str) -> bool {
    let is_older = || compiler.version("-dumpversion").is_some_and(|it| it.0 < 15);
    !(cfg!(windows) && matches!(standard, "-std=gnu++2c" | "-std=gnu++2b") && is_older())
}

pub(super) fn linker_flags(has_probes: bool) -> Vec<String> {
    if cfg!(windows) {
        let names = WRAPPED_ON_WINDOWS.split_whitespace().join(",--wrap=");
        let stack = STACK_BYTES[usize::from(has_probes)];
        // Only a library that is linked into the program can have its calls redirected.
        words(&format!("-static -Wl,--stack,{stack},--wrap={names}"))
    } else if cfg!(target_os = "macos") {
        let mut flags = words("-Wl,-e,___wrap_main");
        // This makes the compiler gather the debug information, which the linker leaves out.
        flags.extend(has_probes.then(|| "-g".to_owned()));
        flags
    } else {
        // The harness looks up the maths functions only as it runs, so their library must stay
        // linked. The other symbols are bound at the start, or else every game would bind them again.
        let mut flags = words("-Wl,--wrap=main,--wrap=exit,--no-as-needed,-z,now -pthread -ldl");
        flags.extend(FILLS_BLOCKS.then(|| WRAP_ALLOCATORS.to_owned()));
        // An older sanitizer clashes with where a newer kernel may put a movable program.
        flags.extend(has_probes.then(|| "-no-pie".to_owned()));
        flags
    }
}

/// Rewords the errors of Apple's linker, so that the rest of steplab knows only one wording.
pub(super) fn in_gnu_words(messages: &str) -> String {
    let reword = |line: &str| {
        let undefined = line.strip_suffix(", referenced from:");
        let duplicate = || line.strip_prefix("duplicate symbol ")?.strip_suffix(" in:");
        let (error, name) = match undefined {
            Some(name) => ("undefined reference to", name),
            None => ("multiple definition of", duplicate()?),
        };
        // A C name has an underscore before it there.
        let name = name.trim().trim_matches(['"', '\'']);
        let name = name.strip_prefix('_').unwrap_or(name);
        Some(format!("ld: {error} `{name}'"))
    };
    let lines = messages.lines();
    lines
        .map(|it| reword(it).unwrap_or_else(|| it.to_owned()) + "\n")
        .collect()
}

/// The name under which a source file is given to the compiler. On Windows, GCC takes and prints
/// names in the system's code page, which lacks most letters. So such a file is compiled as a copy
/// with a plain name, whose `#line` gives the real one.
pub(super) fn name_for_compiler(name: &str) -> String {
    if cfg!(windows) && !name.is_ascii() {
        let plain = |letter: char| match letter {
            _ if letter.is_ascii() => letter.to_string(),
            _ => format!("_{:x}", u32::from(letter)),
        };
        name.chars().map(plain).collect()
    } else {
        name.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::failure::of_compiler;

    #[test]
    fn apples_linker_is_understood() {
        for (error, words) in [
            (
                "  \"g()\", referenced from:",
                "undefined reference to 'g()'",
            ),
            ("  \"_g\", referenced from:", "undefined reference to 'g'"),
            ("  _main, referenced from:", "no main function"),
            ("duplicate symbol '_f' in:", "multiple definition of 'f'"),
            ("duplicate symbol _main in:", "More than one file"),
        ] {
            let messages = format!("{error}\n    a.o\nclang: error: linker command failed\n");
            let message = of_compiler(&in_gnu_words(&messages), &[]).message;
            assert!(message.contains(words), "{message}");
        }
    }
}
