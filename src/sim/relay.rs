//! Lets a user's code run outside its lab, for example in a Web Worker.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Context, Result, refuse};

/// A step cannot wait for a worker, so it is attempted twice. The first attempt leaves its request
/// here and fails, which changes nothing. The second attempt finds the worker's result.
#[derive(Clone, Default)]
pub(crate) struct Relay(Arc<Mutex<Mailbox>>);

#[derive(Default)]
struct Mailbox {
    request: Option<Vec<u8>>,
    result: Option<Vec<u8>>,
}

impl Relay {
    pub(crate) fn ask<A: DeserializeOwned>(&self, request: &impl Serialize) -> Result<A> {
        let mut mailbox = self.mailbox();
        if let Some(result) = mailbox.result.take() {
            return unpack(&result);
        }
        mailbox.request = Some(pack(request)?);
        refuse!("the code has not been run yet")
    }

    pub(crate) fn take_request(&self) -> Option<Vec<u8>> {
        self.mailbox().request.take()
    }

    pub(crate) fn put_result(&self, result: Vec<u8>) {
        self.mailbox().result = Some(result);
    }

    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Serialises a value for another instance of this same build. The bytes are never stored.
pub(crate) fn pack(value: &impl Serialize) -> Result<Vec<u8>> {
    rmp_serde::to_vec(value).at(|| "the data cannot be sent to or from a worker")
}

pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    rmp_serde::from_slice(bytes).at(|| "the data sent to or from a worker cannot be read")
}
