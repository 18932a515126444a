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
