//! Finds the C programs whose games can run in the memory of one process.

use itertools::Itertools;

use super::dialect::FILL_UNSET;
use super::{find_compiler, is_c};
use crate::runner::syntax::Outline;
use crate::trace::syntax::{Kind, code_tokens};
use crate::trace::{Language, Sources};

/// These keep no state in the C library, or only what the harness resets after each game.
const STATELESS_FUNCTIONS: &str = "scanf fscanf sscanf getchar getc fgetc fgets printf fprintf \
    sprintf snprintf puts fputs putchar putc fputc fflush exit abs labs llabs atoi atol atof strtol \
    strtod strlen strcmp strncmp strcpy strncpy strcat strncat strchr strrchr strstr strcspn memset \
    memcpy memmove memcmp isalpha isdigit isalnum isspace isupper islower ispunct toupper tolower \
    sqrt pow exp log log2 log10 sin cos tan atan fabs floor ceil round fmod fmin fmax";

pub(in crate::runner) fn can_share_process(sources: &Sources) -> bool {
    // Otherwise a variable with no value would hold what the last game left on the stack.
    let fills_unset = || find_compiler()?.ask(&["-x", "c", FILL_UNSET, "-E", "-"]);
    is_c(sources) && calls_only_stateless_functions(sources) && fills_unset().is_some()
}

/// Looks at tokens, because a syntax tree leaves the bodies of macros unparsed.
fn calls_only_stateless_functions(sources: &Sources) -> bool {
    let outline = Outline::of(sources);
    sources.files.iter().all(|file| {
        let tokens = code_tokens(&file.text, Language::Cpp);
        let mut triples = tokens.iter().tuple_windows();
        triples.all(|(before, token, after)| {
            // A macro that is only another name could stand for any function.
            if before.text == "define" {
                return after.kind != Kind::Name;
            }
            let is_call = token.kind == Kind::Name && after.text == "(";
            !is_call
                || outline.defines(token.text)
                || STATELESS_FUNCTIONS.split_whitespace().contains(token.text)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_way_to_call_another_function_rules_sharing_out() {
        for (code, is_stateless) in [
            (
                "#define N (9)\nint f(int n) { return abs(n); } int main() { while (f(N)) {} }",
                true,
            ),
            ("int main() { malloc(1); }", false),
            ("#define NEW(n) malloc(n)\nint main() {}", false),
            ("#define abs malloc\nint main() { abs(1); }", false),
            ("int main() { void *(*f)() = malloc; f(1); }", false),
        ] {
            let sources = Sources::of_file(Language::Cpp, "a.c", code);
            assert_eq!(
                calls_only_stateless_functions(&sources),
                is_stateless,
                "{code}"
            );
        }
    }
}
