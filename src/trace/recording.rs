//! What a program did from one input until it waited for the next. A run is a sequence of these
//! recordings, so branches can share the recordings from before their fork.

use std::io::{Read, Write};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::input::Key;
use super::snapshot::Step;
use super::sources::Sources;
use crate::sim::number::byte_size;
use crate::sim::{Context, Result, refuse};

/// The size limit for one recording's JSON.
pub(crate) const MAX_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recording {
    pub answer: Answer,
    /// Never empty.
    pub steps: Vec<Step>,
    pub end: End,
    /// Sentences that tell the user what could not be recorded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<Remark>,
}

/// What a referee found wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Remark {
    /// An index into the recording's steps.
    pub step: usize,
    pub text: String,
}

/// The input that started or resumed the program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Answer {
    Start {
        sources: Arc<Sources>,
        seed: u64,
        /// See [`Input::rigged`](super::Input::rigged).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rigged: Option<Arc<[u32]>>,
    },
    /// `None` ends the input.
    Line(Option<String>),
    /// `None` only lets time pass.
    Key(Option<Key>),
}

/// The program's state at the last step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum End {
    WantsLine,
    /// The picture has stopped changing, so the program is probably waiting for a key.
    WantsKey,
    /// The program has more frames to draw.
    GoesOn,
    Exited(i32),
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Failure {
    /// An index into the sources.
    pub file: usize,
    pub line: Option<usize>,
    pub message: String,
}

impl Recording {
    /// Compresses and encodes the recording as one word, so that it can be an action's argument.
    pub(crate) fn pack(&self) -> Result<String> {
        let place = || "the recording";
        let json = serde_json::to_vec(self).at(place)?;
        check_size(json.len())?;
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
        encoder.write_all(&json).at(place)?;
        Ok(URL_SAFE_NO_PAD.encode(encoder.finish().at(place)?))
    }

    pub(crate) fn unpack(word: &str) -> Result<Self> {
        let place = || "the recording is damaged";
        let packed = URL_SAFE_NO_PAD.decode(word).at(place)?;
        let mut json = Vec::new();
        ZlibDecoder::new(packed.as_slice())
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut json)
            .at(place)?;
        check_size(json.len())?;
        let recording: Self = serde_json::from_slice(&json).at(place)?;
        if let Answer::Start { sources, .. } = &recording.answer {
            sources.check()?;
        }
        Ok(recording)
    }
}

fn check_size(bytes: usize) -> Result {
    if bytes > MAX_BYTES {
        refuse!("a recording can be at most {}", byte_size(MAX_BYTES));
    }
    Ok(())
}
