//! What a search asks of the program around it. No answer changes a verdict.

/// Lends memory to large searches, and can tell them to stop.
pub trait Host: Send + Sync {
    /// Takes `bytes`, waiting until they are spare. No search calls this while it holds any.
    fn reserve(&self, bytes: u64);
    /// Takes `bytes` if they are spare now.
    fn try_reserve(&self, bytes: u64) -> bool;
    /// Gives back what was taken.
    fn release(&self, bytes: u64);
    /// Whether the result is no longer wanted.
    fn is_stopped(&self) -> bool;
}

/// The host of a solver that shares with no other.
pub(crate) struct Alone;

impl Host for Alone {
    fn reserve(&self, _: u64) {}

    fn try_reserve(&self, _: u64) -> bool {
        true
    }

    fn release(&self, _: u64) {}

    fn is_stopped(&self) -> bool {
        false
    }
}

/// Memory that goes back to the host when this is dropped.
pub(crate) struct Lease<'a> {
    host: &'a dyn Host,
    bytes: u64,
}

impl<'a> Lease<'a> {
    pub fn wait_for(host: &'a dyn Host, bytes: u64) -> Self {
        host.reserve(bytes);
        Self { host, bytes }
    }

    pub fn try_for(host: &'a dyn Host, bytes: u64) -> Option<Self> {
        host.try_reserve(bytes).then(|| Self { host, bytes })
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.host.release(self.bytes);
    }
}
