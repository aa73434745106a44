//! The three exports. `include/dealvet.h` and `js/dealvet.mjs` are their other side.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char};
use std::{panic, ptr};

use dealvet_solver::can_allocate;
use serde_json::json;

use crate::reply::reply;
use crate::request::{LONGEST_REQUEST, Refusal};

/// A failed allocation ends the process, so a call makes sure of this much for its small ones. The
/// searches make their large ones so that they can fail.
const SMALL_ALLOCATIONS: u64 = 12_000_000;
/// The one reply that takes no memory.
static NO_MEMORY: &CStr = cr#"{"error":"there is too little memory for a call"}"#;

/// Answers a JSON request with a JSON reply, which is never null. Give it to [`dealvet_free`].
///
/// # Safety
///
/// `request` is null, or points to a string that ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dealvet_call(request: *const c_char) -> *mut c_char {
    if !can_allocate(SMALL_ALLOCATIONS) {
        return NO_MEMORY.as_ptr().cast_mut();
    }
    // SAFETY: it is not null, so the caller promises a string.
    let request = (!request.is_null()).then(|| unsafe { CStr::from_ptr(request) });
    let answer = panic::catch_unwind(|| reply(request.ok_or(Refusal::Null)?.to_bytes()));
    let answer = answer.unwrap_or(Err(Refusal::Panic));
    let answer =
        answer.unwrap_or_else(|refusal| json!({ "error": refusal.to_string() }).to_string());
    // JSON escapes every zero byte.
    CString::new(answer).unwrap_or_default().into_raw()
}

/// Room for a request of `length` bytes, with its zero byte in place, for a WebAssembly host, which
/// has no other way to pass one. It is null if no request may be that long.
#[unsafe(no_mangle)]
pub extern "C" fn dealvet_alloc(length: usize) -> *mut c_char {
    let spaces = (length <= LONGEST_REQUEST).then(|| vec![b' '; length]);
    spaces.and_then(|spaces| CString::new(spaces).ok()).map_or(ptr::null_mut(), CString::into_raw)
}

/// Frees a reply, or the room for a request.
///
/// # Safety
///
/// `text` is null, or came from [`dealvet_call`] or [`dealvet_alloc`], is as long as it was then,
/// and has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dealvet_free(text: *mut c_char) {
    if !text.is_null() && text.cast_const() != NO_MEMORY.as_ptr() {
        // SAFETY: both of those otherwise give out `CString::into_raw`.
        drop(unsafe { CString::from_raw(text) });
    }
}
