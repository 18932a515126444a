//! Lets a user's code run in another place than its lab, such as a browser's worker.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Context, Result, refuse};

/// A step cannot wait for an answer, so it is taken twice. The first time it leaves its question
/// here and is refused, which changes nothing. The second time it finds the answer.
#[derive(Clone, Default)]
pub(crate) struct Relay(Arc<Mutex<Letters>>);

#[derive(Default)]
struct Letters {
    question: Option<Vec<u8>>,
    answer: Option<Vec<u8>>,
}

impl Relay {
    pub(crate) fn ask<A: DeserializeOwned>(&self, question: &impl Serialize) -> Result<A> {
        let mut letters = self.letters();
        if let Some(answer) = letters.answer.take() {
            return unpack(&answer);
        }
        letters.question = Some(pack(question)?);
        refuse!("the code has not been run yet")
    }

    pub(crate) fn take_question(&self) -> Option<Vec<u8>> {
        self.letters().question.take()
    }

    pub(crate) fn put_answer(&self, answer: Vec<u8>) {
        self.letters().answer = Some(answer);
    }

    fn letters(&self) -> MutexGuard<'_, Letters> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A value as bytes, for another copy of this same program. They are never stored.
pub(crate) fn pack(value: &impl Serialize) -> Result<Vec<u8>> {
    rmp_serde::to_vec(value).at(|| "the work cannot be handed over")
}

pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    rmp_serde::from_slice(bytes).at(|| "the work cannot be taken over")
}
