//! A tokeniser for Java, C++ and Python. It never fails, because a program that does not compile
//! must be shown too.

use super::language::Language;

const COMMON_KEYWORDS: &str = "break class continue else for if return try while";
const JAVA_KEYWORDS: &str = "abstract boolean byte case catch char default do double enum extends \
    false final finally float implements import instanceof int interface long new null package \
    private protected public record short static super switch this throw throws true var void";
const CPP_KEYWORDS: &str = "auto bool case catch char const constexpr default define delete do \
    double enum false float include int long namespace new nullptr operator private protected \
    public short signed sizeof static struct switch template this throw true typedef typename \
    unsigned using virtual void";
const PYTHON_KEYWORDS: &str = "False None True and as assert def del elif except finally from \
    global import in is lambda nonlocal not or pass raise with yield";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Keyword,
    Name,
    Number,
    /// A string or character literal, including its quotes.
    Text,
    Comment,
    Space,
    /// A single character, such as a bracket.
    Punctuation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

/// Concatenating the tokens gives back the whole source.
pub(crate) fn tokens(source: &str, language: Language) -> impl Iterator<Item = Token<'_>> {
    let mut rest = source;
    std::iter::from_fn(move || {
        let (kind, length) = first_token(rest, language)?;
        let (text, after) = rest.split_at(length);
        rest = after;
        Some(Token { kind, text })
    })
}

/// The tokens without whitespace and comments.
pub(crate) fn code_tokens(source: &str, language: Language) -> Vec<Token<'_>> {
    let is_code = |token: &Token<'_>| !matches!(token.kind, Kind::Space | Kind::Comment);
    tokens(source, language).filter(is_code).collect()
}

fn first_token(source: &str, language: Language) -> Option<(Kind, usize)> {
    let first = source.chars().next()?;
    let length_while = |accepts: fn(char) -> bool| {
        source
            .find(|letter| !accepts(letter))
            .unwrap_or(source.len())
    };
    let is_python = language == Language::Python;
    Some(if source.starts_with(if is_python { "#" } else { "//" }) {
        (Kind::Comment, length_while(|letter| letter != '\n'))
    } else if !is_python && let Some(inside) = source.strip_prefix("/*") {
        let length = inside.find("*/").map_or(source.len(), |end| end + 4);
        (Kind::Comment, length)
    } else if matches!(first, '"' | '\'') {
        (Kind::Text, string_literal_length(source))
    } else if first.is_whitespace() {
        (Kind::Space, length_while(char::is_whitespace))
    } else if first.is_ascii_digit() {
        let length = length_while(|letter| is_in_word(letter) || letter == '.');
        (Kind::Number, length)
    } else if is_in_word(first) {
        let length = length_while(is_in_word);
        (kind_of_word(&source[..length], language), length)
    } else {
        (Kind::Punctuation, first.len_utf8())
    })
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn kind_of_word(word: &str, language: Language) -> Kind {
    let specific = match language {
        Language::Java => JAVA_KEYWORDS,
        Language::Cpp => CPP_KEYWORDS,
        Language::Python => PYTHON_KEYWORDS,
    };
    let mut keywords = COMMON_KEYWORDS.split(' ').chain(specific.split(' '));
    if keywords.any(|keyword| keyword == word) {
        Kind::Keyword
    } else {
        Kind::Name
    }
}

/// Only a triple-quoted string can continue past the end of its line.
fn string_literal_length(source: &str) -> usize {
    let is_multiline = source.starts_with("\"\"\"") || source.starts_with("\'\'\'");
    let quote = &source[..if is_multiline { 3 } else { 1 }];
    let mut letters = source.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == '\n' && !is_multiline {
            return at;
        } else if source[at..].starts_with(quote) {
            return at + quote.len();
        }
    }
    source.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(source: &str, language: Language) -> Vec<&str> {
        let tokens = code_tokens(source, language);
        tokens.iter().map(|token| token.text).collect()
    }

    #[test]
    fn comments_and_strings_hide_their_contents() {
        let java = "a /* b\n \"c */ \"d // \\\" e\" // f\ng";
        assert_eq!(code(java, Language::Java), ["a", "\"d // \\\" e\"", "g"]);
        let python = "a // 2 # b\n\"\"\"c\n'\"\"\" d";
        let expected = ["a", "/", "/", "2", "\"\"\"c\n'\"\"\"", "d"];
        assert_eq!(code(python, Language::Python), expected);
    }

    #[test]
    fn unfinished_source_is_kept_whole() {
        for source in ["/*/", "'é\\", "\"open\nnext", "\"\"\"", "1.5e3f ×"] {
            let pieces = tokens(source, Language::Cpp).map(|token| token.text);
            assert_eq!(pieces.collect::<String>(), source);
        }
    }
}
