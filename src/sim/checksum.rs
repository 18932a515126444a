//! The checksum that detects whether a replay still gives the same result.

/// 64-bit FNV-1a. The standard library's hashers may change between releases; this cannot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checksum(u64);

impl Default for Checksum {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Checksum {
    pub(crate) fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    pub(crate) fn integer(&mut self, value: impl Into<u64>) {
        self.bytes(&value.into().to_le_bytes());
    }

    pub(crate) fn float(&mut self, value: f64) {
        // The bits of a NaN differ between processors.
        self.integer(if value.is_nan() {
            u64::MAX
        } else {
            value.to_bits()
        });
    }

    pub(crate) fn value(self) -> u64 {
        self.0
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}
