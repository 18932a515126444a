//! The compiler's flags. A program is built with the newest standard that the compiler has, and if
//! that fails, under the looser or older rules that its student's own compiler may have had.

use itertools::Itertools;

use super::system::can_link;
use super::words;
use crate::platform::process::Tool;

/// The newest comes first. These provisional names are the ones that the most compilers accept.
const C_STANDARDS: [&str; 2] = ["-std=gnu2x", "-std=gnu17"];
const CPP_STANDARDS: [&str; 4] = [
    "-std=gnu++2c",
    "-std=gnu++2b",
    "-std=gnu++2a",
    "-std=gnu++17",
];
/// Fills uninitialised variables with a pattern that the tracer recognises. Needs GCC 12 or later.
pub(super) const FILL_UNSET: &str = "-ftrivial-auto-var-init=pattern";
const ZERO_UNSET: &str = "-ftrivial-auto-var-init=zero";
/// Visual C++ and Xcode include these indirectly, so students who use them often omit the includes.
const USUAL_HEADERS: &str =
    "stdio.h stdlib.h string.h math.h time.h limits.h string vector algorithm";
/// Those two compilers also accept some code that GCC rejects by default.
const LENIENT_FLAGS: &str = "-fpermissive -fms-extensions -Wno-narrowing -Wno-return-type \
    -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion";
/// Visual C++ tells students to use these `_s` functions, which only Windows has.
const MSVC_ALIASES: &str = "-Dscanf_s=scanf -Dprintf_s=printf";
/// Visual C++ accepts `void main()`. This turns it into a harmless declaration and an `int main()`.
const VOID_MAIN: &str = "-Dmain=steplab_unused();int main";

#[derive(PartialEq, Eq)]
pub(super) enum Dialect {
    Strict,
    /// `fixes` are the flags that answer the strict build's errors.
    Lenient {
        is_newest: bool,
        fixes: Vec<String>,
    },
}

impl Dialect {
    /// `messages` are those of the strict build.
    pub(super) fn to_try_after(messages: &str) -> [Self; 2] {
        // GCC names the header that declares an unknown name, as in `'#include <random>'`.
        let advice = messages.lines().filter(|line| line.contains("note: "));
        let headers = advice.filter_map(|line| line.split_once("'#include <")?.1.split('>').next());
        let mut fixes = headers
            .unique()
            .map(|it| format!("-include{it}"))
            .collect_vec();
        fixes.extend(
            messages
                .contains("main' must return 'int'")
                .then(|| VOID_MAIN.to_owned()),
        );
        [true, false].map(|is_newest| Self::Lenient {
            is_newest,
            fixes: fixes.clone(),
        })
    }

    /// The compiler arguments for one of the student's files, or `None` for a header.
    pub(super) fn arguments_for(
        &self,
        name: &str,
        compiler: &Tool,
        zeroes_unset: bool,
    ) -> Option<Vec<String>> {
        let (_, extension) = name.rsplit_once('.')?;
        if matches!(extension.to_ascii_lowercase().as_str(), "h" | "hpp" | "hh") {
            return None;
        }
        let is_c = extension == "c";
        let (language, standards, old_standard) = if is_c {
            ("c", &C_STANDARDS[..], "-std=gnu17")
        } else {
            ("c++", &CPP_STANDARDS[..], "-std=gnu++14")
        };
        let accepts = |flag| compiler.ask(&["-x", language, flag, "-E", "-"]).is_some();
        let standard = match self {
            Self::Lenient {
                is_newest: false, ..
            } => None,
            _ => (standards.iter().copied()).find(|it| can_link(compiler, it) && accepts(it)),
        };
        let standard = standard.unwrap_or(old_standard);
        let mut arguments = words(&format!("-x {language} {standard} -O0 -I . -I ../harness"));
        let fill = if zeroes_unset { ZERO_UNSET } else { FILL_UNSET };
        arguments.extend(accepts(fill).then(|| fill.to_owned()));
        if !cfg!(windows) && (is_c || !matches!(self, Self::Strict)) {
            arguments.extend(words(MSVC_ALIASES));
        }
        if let Self::Lenient { is_newest, fixes } = self {
            arguments.extend(words(LENIENT_FLAGS));
            let headers = match (is_c, is_newest) {
                // Before GCC 13, C23's `bool` still needs its header.
                (true, true) => "stdbool.h",
                (true, false) => "",
                (false, _) => USUAL_HEADERS,
            };
            arguments.extend(words(headers).iter().map(|it| format!("-include{it}")));
            arguments.extend(fixes.iter().filter(|_| !is_c).cloned());
        }
        arguments.push(format!("./{name}"));
        Some(arguments)
    }
}
