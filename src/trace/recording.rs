//! What a program did from one answer to its next question. A run is a row of these, so that
//! branches share all that came before they parted.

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

/// Of one recording's JSON.
pub(crate) const MAX_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recording {
    pub answer: Answer,
    /// There is at least one.
    pub steps: Vec<Step>,
    pub end: End,
    /// What the recording lacks, in sentences.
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
    /// In whole sentences.
    pub text: String,
}

/// What set the program going.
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

/// How things stand at the last step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum End {
    WantsLine,
    /// Its picture has come to rest.
    WantsKey,
    /// It has more frames to draw.
    GoesOn,
    Exited(i32),
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Failure {
    /// An index into the sources.
    pub file: usize,
    pub line: Option<usize>,
    /// In whole sentences.
    pub message: String,
}

impl Recording {
    /// As one word, for the text of an action.
    pub(crate) fn pack(&self) -> Result<String> {
        let place = || "the recording";
        let json = serde_json::to_vec(self).at(place)?;
        check_size(json.len())?;
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(4));
        packer.write_all(&json).at(place)?;
        Ok(URL_SAFE_NO_PAD.encode(packer.finish().at(place)?))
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
        refuse!("a recording may hold {} at most", byte_size(MAX_BYTES));
    }
    Ok(())
}
