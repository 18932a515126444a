//! Explains in plain words why a program did not compile, or why it crashed.

use std::time::Duration;

use super::report::{Cause, Crash};
use super::syntax::Outline;
use super::warnings::{self, find_location};
use crate::sim::{Result, refuse};
use crate::trace::syntax::code_tokens;
use crate::trace::{Failure, Language, Sources};

const MAX_DETAIL_BYTES: usize = 300;
pub(super) const WRITE_TO_LITERAL: &str = "write-to-literal";
pub(super) const OVERFLOWS: [&str; 2] = ["StackOverflowError", "RecursionError"];
const SYNTAX_ERRORS: &str = "SyntaxError IndentationError TabError";

/// The names of exceptions and signals, and what they mean.
const MEANINGS: &[(&str, &str)] = &[
    (
        "ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException IndexOutOfBoundsException \
         IndexError std::out_of_range",
        "An index lies outside its array, list or string",
    ),
    (
        "NullPointerException",
        "A variable is null where an object was needed",
    ),
    ("ZeroDivisionError", "A number was divided by zero"),
    (
        "ArithmeticException SIGFPE",
        "A whole number was divided by zero, or a result is too large",
    ),
    (
        "StackOverflowError RecursionError",
        "Calls nest too deeply: look for a recursion that never reaches its base case",
    ),
    (
        "OutOfMemoryError MemoryError std::bad_alloc",
        "The program ran out of memory",
    ),
    (
        "InputMismatchException NumberFormatException",
        "Some text could not be read as the expected kind of number",
    ),
    (
        "EOFError",
        "The program asked for more input after the input had ended",
    ),
    (
        "NoSuchElementException",
        "The program asked for a next line or item, and there was none",
    ),
    (
        "NegativeArraySizeException std::length_error",
        "An array or a string was given an impossible size",
    ),
    (
        "ConcurrentModificationException",
        "A list was changed while a loop was going through it",
    ),
    (
        "HeadlessException",
        "The program opens a Java window, which steplab cannot show",
    ),
    (
        "NameError UnboundLocalError",
        "A name is used before it has a value",
    ),
    ("KeyError", "A key is not in its dictionary"),
    (
        "TypeError AttributeError ClassCastException",
        "A value has the wrong type for this operation",
    ),
    ("OverflowError", "A number is too large"),
    (
        "large-frame",
        "A function's own arrays are larger than the stack: make them smaller, or static",
    ),
    (
        "FileNotFoundError FileNotFoundException NoSuchFileException",
        "A file is not there: open it together with the program",
    ),
    (
        "ModuleNotFoundError",
        "A module is not installed, or its file is not among those opened",
    ),
    (SYNTAX_ERRORS, "Python cannot read this line"),
    (
        "SIGSEGV SIGBUS",
        "The program touched memory that is not its own: look for an index outside its array, a \
         null pointer, or a recursion with no end",
    ),
    (
        "out-of-bounds stack-buffer-overflow stack-buffer-underflow dynamic-stack-buffer-overflow \
         heap-buffer-overflow global-buffer-overflow container-overflow",
        "An index lies outside its array, so the program touched memory that is not its own",
    ),
    ("heap-use-after-free", "Memory is used after it was freed"),
    (
        "stack-use-after-scope",
        "A variable is used after its block has ended",
    ),
    ("double-free", "Memory is freed that was freed before"),
    (
        "bad-free",
        "Memory is freed that did not come from malloc or new",
    ),
    (
        "memcpy-param-overlap strcpy-param-overlap strncpy-param-overlap strcat-param-overlap \
         strncat-param-overlap",
        "Memory is copied onto a part of itself: use memmove",
    ),
    (
        "negative-size-param",
        "Memory is copied or filled with a size below zero",
    ),
    (
        WRITE_TO_LITERAL,
        "The program writes to a string literal or a constant, which is read-only",
    ),
    ("SIGABRT", "The program aborted"),
    (
        "SIGILL SIGTRAP",
        "The program ran into code that should never be reached: look for a function that does not \
         return its value, or an index outside a vector or a string",
    ),
];

/// Parts of the errors that Python 3 reports for a program that was written for Python 2.
const SIGNS_OF_PYTHON_2: [&str; 3] = ["in call to 'print'", "name 'raw_input'", "name 'xrange'"];

/// Parts of a compiler's messages which mean that the compiler or the computer is at fault.
const COMPILER_TROUBLE: [&str; 9] = [
    "No space left on device",
    "Disk quota exceeded",
    "error while writing",
    "error writing to",
    "internal compiler error",
    "signal terminated program",
    "cannot execute",
    "virtual memory exhausted",
    "An exception has occurred in the compiler",
];

pub(super) fn is_python_2(detail: &str) -> bool {
    SIGNS_OF_PYTHON_2.iter().any(|sign| detail.contains(sign))
}

pub(super) fn shortened(text: &str) -> &str {
    let text = text.trim();
    &text[..text.floor_char_boundary(MAX_DETAIL_BYTES)]
}

/// Python compiles a program when it starts, so a syntax error is reported as a crash.
pub(super) fn is_compile_error(crash: &Crash) -> bool {
    SYNTAX_ERRORS.split(' ').any(|kind| kind == crash.kind)
}

/// `stderr` is the end of the program's error output, where C++ prints why it aborted.
pub(super) fn of_crash(crash: &Crash, stderr: &str) -> String {
    let (kind, detail) = kind_and_detail(crash, stderr);
    let lists_kind = |(kinds, _): &&(&str, &str)| kinds.split(' ').any(|known| known == kind);
    let entry = MEANINGS.iter().find(lists_kind);
    let meaning = match &crash.cause {
        Some(Cause::Closed(line)) => &format!(
            "Line {line} closed the input, so nothing more can be read. Closing any Scanner on \
             System.in closes System.in"
        ),
        Some(Cause::Hides(module)) => &format!(
            "Your file {module}.py has the name of the library's module {module}, and hides it: \
             rename your file"
        ),
        None if is_python_2(detail) => "This line is Python 2, and steplab runs Python 3",
        None if kind == "TclError" || detail.contains("tkinter") => {
            return "turtle and tkinter are not supported, because steplab cannot show their windows."
                .to_owned();
        }
        // The library's own checks of an index all compare it with the size.
        None if kind == "SIGABRT" && detail.contains("size()") => MEANINGS[0].1,
        None => entry.map_or("An exception was not caught", |(_, meaning)| meaning),
    };
    match shortened(detail) {
        "" => format!("{meaning} ({}).", shortened(kind)),
        detail => format!("{meaning} ({}: {detail}).", shortened(kind)),
    }
}

pub(super) fn kind_and_detail<'a>(crash: &'a Crash, stderr: &'a str) -> (&'a str, &'a str) {
    if crash.kind != "SIGABRT" {
        return (&crash.kind, &crash.detail);
    }
    let last_line = stderr.trim_end().lines().next_back().unwrap_or_default();
    // This is how Clang's library words it.
    if let Some((_, rest)) = last_line.split_once("uncaught exception of type ") {
        return rest.split_once(": ").unwrap_or((rest, ""));
    }
    match stderr.rsplit_once("an instance of '") {
        Some((_, rest)) => {
            let what = rest.split_once("what():").map_or("", |(_, what)| what);
            (rest.split('\'').next().unwrap_or_default(), what)
        }
        None => (
            "SIGABRT",
            last_line
                .find("Assertion")
                .map_or("", |at| &last_line[at..]),
        ),
    }
}

/// Returns the first error in the compiler's output: the whole message, and then only its reason.
pub(super) fn first_error_in(messages: &str) -> (&str, String) {
    let mut lines = messages.lines();
    let first_error = lines.find(|line| {
        line.contains("error: ")
            || line.contains("undefined reference")
            || line.contains("multiple definition")
    });
    let first_error = first_error.unwrap_or(messages);
    let reason = first_error.split_once("error: ").map_or_else(
        || {
            first_error
                .rsplit_once("): ")
                .or(first_error.rsplit_once(": "))
                .map_or(first_error, |(_, reason)| reason)
        },
        |(_, reason)| reason,
    );
    (first_error, shortened(reason).replace('`', "'"))
}

/// `names` are the names of the source files, as the compiler was given them.
pub(super) fn of_compiler(messages: &str, names: &[String]) -> Failure {
    let (first_error, reason) = first_error_in(messages);
    // For an error inside a library's template, a later message names the student's line.
    let mut candidates = [first_error].into_iter().chain(messages.lines());
    let location = candidates.find_map(|line| find_location(line, names));
    let lacks = |name| first_error.contains(&format!("undefined reference to `{name}'"));
    let message = if lacks("main") || lacks("WinMain") {
        "It has no main function: open the file that has one too.".to_owned()
    } else if first_error.contains("multiple definition of `main'") {
        "More than one file has a main function: open only one program.".to_owned()
    } else {
        let stop = if reason.ends_with('?') { "" } else { "." };
        format!("It does not compile: {reason}{stop}")
    };
    Failure {
        file: location.map_or(0, |(file, _)| file),
        line: location.map(|(_, line)| line),
        message,
    }
}

/// GCC reports a declaration with no semicolon at the word after it, which begins another line.
pub(super) fn blame_line_before(failure: &mut Failure, sources: &Sources) {
    let (Some(line), Some(file)) = (failure.line, sources.files.get(failure.file)) else {
        return;
    };
    let first_token = |line| {
        Some(
            code_tokens(file.line(line)?, sources.language)
                .first()?
                .text,
        )
    };
    let is_at_start = first_token(line)
        .is_some_and(|it| failure.message.ends_with(&format!("';' before '{it}'.")));
    let before = (1..line).rev().find(|&it| first_token(it).is_some());
    let lacks_semicolon = |&it: &usize| {
        let tokens = code_tokens(file.line(it).unwrap_or_default(), sources.language);
        tokens
            .last()
            .is_some_and(|it| !matches!(it.text, ";" | "{" | "}"))
    };
    if is_at_start && failure.message.contains("expected ',' or") {
        failure.line = before.filter(lacks_semicolon).or(failure.line);
    }
}

/// A file is read as UTF-8, so a letter in another encoding has been lost.
pub(super) fn blame_encoding(failure: &mut Failure, sources: &Sources) {
    let line = failure
        .line
        .and_then(|line| sources.files.get(failure.file)?.line(line));
    if line.is_some_and(|line| warnings::has_lost_letters(line, sources.language)) {
        failure.message = format!("It does not compile. {}", warnings::WRONG_ENCODING);
    }
}

/// Fails unless the messages of a failed build show an error in the code.
pub(super) fn check_compiler(messages: &str) -> Result {
    // The indented lines quote the source, in which a comment could say anything.
    let mut own_lines = messages
        .lines()
        .filter(|line| !line.starts_with([' ', '\t']));
    let trouble = own_lines.find(|line| COMPILER_TROUBLE.iter().any(|it| line.contains(it)));
    if trouble.is_some() || !messages.contains("error: ") {
        let reason = trouble.or(messages.lines().next());
        refuse!(
            "the compiler could not do its work, so try again: {}",
            reason.map_or("it gave no reason", shortened)
        );
    }
    Ok(())
}

pub(super) fn of_stall(limit: Duration) -> String {
    format!(
        "The program was stopped after it had waited {} s for something that steplab does not \
         control, such as another thread.",
        limit.as_secs_f64()
    )
}

/// Names a source of randomness that the program uses and that the harness cannot make repeatable.
pub(crate) fn uncontrolled_randomness(
    outline: &Outline,
    language: Language,
) -> Option<&'static str> {
    let mut calls = ["randomUUID", "arc4random", "getpid"].into_iter();
    if outline.imports.contains("numpy") && outline.uses("random") {
        Some("numpy.random")
    } else if language != Language::Cpp
        && (outline.calls("now") || outline.uses("Date") || outline.uses("Calendar"))
    {
        Some("the time of day")
    } else {
        calls.find(|call| outline.calls(call))
    }
}

pub(super) fn note_on_randomness(sources: &Sources) -> Option<String> {
    Some(format!(
        "It uses {}, which steplab does not control. So a run may not repeat, and a branch may differ.",
        uncontrolled_randomness(&Outline::of(sources), sources.language)?
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(messages: &str) -> (usize, Option<usize>, String) {
        let failure = of_compiler(messages, &["a.cpp".to_owned(), "data.cpp".to_owned()]);
        (failure.file, failure.line, failure.message)
    }

    #[test]
    fn a_compile_error_is_found_at_the_students_line() {
        let plain = "./data.cpp: In function 'f':\n./data.cpp:7:3: error: expected ';'\n";
        assert_eq!(
            failure(plain),
            (1, Some(7), "It does not compile: expected ';'.".to_owned())
        );
        let question = failure("./a.cpp:2:1: error: did you mean 'x'?\n").2;
        assert_eq!(question, "It does not compile: did you mean 'x'?");
        let in_template =
            "./a.cpp:4:9:   required from here\n/usr/include/v.h:90:1: error: no match\n";
        assert_eq!(
            failure(in_template),
            (0, Some(4), "It does not compile: no match.".to_owned())
        );
        let in_linker =
            "/x/source/./a.cpp:3: undefined reference to `f()'\ncollect2: error: ld returned 1";
        let message = "It does not compile: undefined reference to 'f()'.".to_owned();
        assert_eq!(failure(in_linker), (0, Some(3), message));
    }

    #[test]
    fn an_abort_names_its_exception() {
        let crash = Crash {
            kind: "SIGABRT".to_owned(),
            ..Crash::default()
        };
        let stderr =
            "terminate called after throwing an instance of 'std::out_of_range'\n  what():  at 5\n";
        assert_eq!(
            of_crash(&crash, stderr),
            "An index lies outside its array, list or string (std::out_of_range: at 5)."
        );
    }
}
