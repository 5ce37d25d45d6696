//! Rust's aho-corasick behind the C functions that ../aho_corasick.cpp calls.
//!
//! Left to itself, the crate builds a DFA only for up to 100 patterns, and keeps its prefilter even
//! where that is slower. To race it at its best, each automaton is timed on a sample of the text.
use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::{contiguous, noncontiguous};
use aho_corasick::{dfa, Input, Match, MatchKind};
use std::ffi::CString;
use std::os::raw::c_char;
use std::slice::from_raw_parts;
use std::time::{Duration, Instant};

/// As in support/digest.hpp, so that both sides do the same work on a match.
#[repr(C)]
#[derive(Default)]
pub struct Digest {
    count: u64,
    checksum: u64,
}

fn digest_of(matches: impl Iterator<Item = Match>) -> Digest {
    const GOLDEN_RATIO: u64 = 0x9E3779B97F4A7C15;
    let mut digest = Digest::default();
    for found in matches {
        let place = found.start() as u64 ^ found.pattern().as_u64() << 32;
        let spread = place.wrapping_mul(GOLDEN_RATIO);
        let term = spread.rotate_left(32).wrapping_mul(2 * found.end() as u64 + 1);
        digest.checksum = digest.checksum.wrapping_add(term);
        digest.count += 1;
    }
    digest
}

pub struct Searcher {
    deliver: Box<dyn Fn(&[u8]) -> Digest>,
    name: CString,
    build_time: Duration,
}

impl Searcher {
    fn new(automaton: impl Automaton + 'static, form: &str, build_time: Duration) -> Searcher {
        let prefilter = if automaton.prefilter().is_some() { " + prefilter" } else { "" };
        let deliver = move |text: &[u8]| match automaton.match_kind() {
            MatchKind::Standard => {
                digest_of(automaton.try_find_overlapping_iter(Input::new(text)).unwrap())
            }
            _ => digest_of(automaton.try_find_iter(Input::new(text)).unwrap()),
        };
        let name = CString::new(format!("{form}{prefilter}")).unwrap();
        Searcher { deliver: Box::new(deliver), name, build_time }
    }

    fn best_time(&self, text: &[u8]) -> Option<Duration> {
        (0..3).map(|_| timed(|| (self.deliver)(text)).1).min()
    }
}

fn timed<T>(task: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (task(), start.elapsed())
}

/// A DFA has at most one state for each byte of the patterns. A state has a 4-byte entry for each
/// class of bytes, and their number is rounded up to a power of two.
fn dfa_fits(patterns: &[&[u8]]) -> bool {
    const MOST_BYTES: usize = 4 << 30;
    let mut is_used = [false; 256];
    let mut states = 0;
    for &byte in patterns.iter().copied().flatten() {
        is_used[usize::from(byte)] = true;
        states += 1;
    }
    let classes = 1 + is_used.windows(2).filter(|pair| pair[0] || pair[1]).count();
    states * classes.next_power_of_two() * 4 <= MOST_BYTES
}

/// The noncontiguous NFA, which the others are made from, is the slowest and is left out.
fn candidates(patterns: &[&[u8]], ignores_case: bool, kind: MatchKind) -> Vec<Searcher> {
    let mut searchers = Vec::new();
    let mut builder = noncontiguous::Builder::new();
    builder.match_kind(kind).ascii_case_insensitive(ignores_case);
    for allows_prefilter in [true, false] {
        let (trie, trie_time) = match timed(|| builder.prefilter(allows_prefilter).build(patterns)) {
            (Ok(trie), time) => (trie, time),
            _ => break,
        };
        if let (Ok(nfa), time) = timed(|| contiguous::Builder::new().build_from_noncontiguous(&trie)) {
            searchers.push(Searcher::new(nfa, "contiguous NFA", trie_time + time));
        }
        if dfa_fits(patterns) {
            if let (Ok(dfa), time) = timed(|| dfa::Builder::new().build_from_noncontiguous(&trie)) {
                searchers.push(Searcher::new(dfa, "DFA", trie_time + time));
            }
        }
        if trie.prefilter().is_none() {
            break;
        }
    }
    searchers
}

#[no_mangle]
pub extern "C" fn peer_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Null if no automaton can hold the patterns.
#[no_mangle]
pub unsafe extern "C" fn peer_compile(
    starts: *const *const u8,
    lengths: *const usize,
    count: usize,
    ignores_case: bool,
    is_leftmost_first: bool,
    sample: *const u8,
    sample_size: usize,
) -> Option<Box<Searcher>> {
    let patterns: Vec<_> = (0..count).map(|i| from_raw_parts(*starts.add(i), *lengths.add(i))).collect();
    let kind = if is_leftmost_first { MatchKind::LeftmostFirst } else { MatchKind::Standard };
    candidates(&patterns, ignores_case, kind)
        .into_iter()
        .min_by_key(|searcher| searcher.best_time(from_raw_parts(sample, sample_size)))
        .map(Box::new)
}

#[no_mangle]
pub extern "C" fn peer_automaton(searcher: &Searcher) -> *const c_char {
    searcher.name.as_ptr()
}

#[no_mangle]
pub extern "C" fn peer_build_seconds(searcher: &Searcher) -> f64 {
    searcher.build_time.as_secs_f64()
}

#[no_mangle]
pub unsafe extern "C" fn peer_deliver(searcher: &Searcher, text: *const u8, size: usize) -> Digest {
    (searcher.deliver)(from_raw_parts(text, size))
}

#[no_mangle]
pub extern "C" fn peer_free(_searcher: Box<Searcher>) {}
