//! Rates: how fast anyone can guess a password, and how much of the server one student takes.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::{Bytes, HttpBody};
use axum::http::StatusCode;
use axum::response::Response;
use rookery_results::{StudentId, words};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::locks::lock;
use crate::refusal::Refusal;

/// After so many wrong passwords, one guess is tried in each `GUESS_PAUSE`. None is ever barred, so
/// the owner still gets in.
const FREE_GUESSES: u32 = 5;
const GUESS_PAUSE: Duration = Duration::from_secs(2);
/// One that would have to wait longer, behind others at the same account, is refused.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const GUESSES_ARE_KEPT: Duration = Duration::from_secs(15 * 60);

const UPLOADS_A_MINUTE: usize = 60;
/// A larger body waits until it fits into `UPLOAD_MEMORY` with the others.
const SMALL_UPLOAD: usize = 64 << 10;
const UPLOAD_MEMORY: usize = 24 << 20;

/// Of replies that are larger than that, how many one student can be fetching at once.
const LARGE_REPLIES: usize = 6;

/// It is held until it is dropped.
type Permit = OwnedSemaphorePermit;

pub(super) struct Limits {
    guesses: Mutex<HashMap<String, Guesses>>,
    uploaders: Mutex<HashMap<StudentId, Arc<Uploader>>>,
    readers: Mutex<HashMap<StudentId, Arc<Semaphore>>>,
    memory: Arc<Semaphore>,
    hashing: Arc<Semaphore>,
}

/// At one account, from one place.
struct Guesses {
    wrong: u32,
    /// When the last one is or was tried.
    last: Instant,
}

pub(super) struct Uploader {
    times: Mutex<VecDeque<Instant>>,
    sending: Arc<Semaphore>,
    reading: Arc<Semaphore>,
}

impl Default for Limits {
    fn default() -> Self {
        let (memory, hashing) = (Semaphore::new(UPLOAD_MEMORY).into(), Semaphore::new(2).into());
        Self {
            guesses: Mutex::default(),
            uploaders: Mutex::default(),
            readers: Mutex::default(),
            memory,
            hashing,
        }
    }
}

async fn take(semaphore: &Arc<Semaphore>, count: usize) -> Permit {
    Arc::clone(semaphore).acquire_many_owned(count as u32).await.expect("none is ever closed")
}

impl Limits {
    /// A guess counts as wrong until it is forgiven, so many at once are no faster.
    pub(super) async fn wait_to_guess(&self, key: String) -> Result<String, Refusal> {
        let wait = self.book_guess(&key, Instant::now());
        let wait = wait.ok_or_else(|| {
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, words::too_many_guesses())
        })?;
        tokio::time::sleep(wait).await;
        Ok(key)
    }

    fn book_guess(&self, key: &str, now: Instant) -> Option<Duration> {
        let mut all = lock(&self.guesses);
        let is_fresh = |it: &Guesses| now < it.last + GUESSES_ARE_KEPT;
        if all.len() == all.capacity() || all.get(key).is_some_and(|it| !is_fresh(it)) {
            all.retain(|_, it| is_fresh(it));
        }
        let own = all.entry(key.to_owned()).or_insert(Guesses { wrong: 0, last: now });
        let at = if own.wrong < FREE_GUESSES { now } else { now.max(own.last + GUESS_PAUSE) };
        (at <= now + LONGEST_WAIT).then(|| {
            *own = Guesses { wrong: own.wrong.saturating_add(1), last: at };
            at - now
        })
    }

    pub(super) fn forgive(&self, key: &str) {
        lock(&self.guesses).remove(key);
    }

    /// Hashing must not take all the threads that make pages.
    pub(super) async fn turn_to_hash(&self) -> Permit {
        take(&self.hashing, 1).await
    }

    /// Counts one more upload of theirs, whether or not it will be taken.
    pub(super) fn uploader(&self, id: &StudentId) -> Result<Arc<Uploader>, Refusal> {
        let new = || Uploader {
            times: Mutex::default(),
            sending: Semaphore::new(1).into(),
            reading: Semaphore::new(1).into(),
        };
        let own =
            Arc::clone(lock(&self.uploaders).entry(id.clone()).or_insert_with(|| new().into()));
        let mut times = lock(&own.times);
        times.retain(|it| it.elapsed() < Duration::from_secs(60));
        if times.len() >= UPLOADS_A_MINUTE {
            return Err(Refusal::new(
                StatusCode::TOO_MANY_REQUESTS,
                words::too_fast(UPLOADS_A_MINUTE),
            ));
        }
        times.push_back(Instant::now());
        drop(times);
        Ok(own)
    }

    /// A reply is in the memory until it has been read, however slowly that is.
    pub(super) async fn count_reply(
        &self,
        id: &StudentId,
        response: Response,
    ) -> Result<Response, Refusal> {
        struct Counted {
            bytes: Bytes,
            _permit: Permit,
        }
        impl AsRef<[u8]> for Counted {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }
        if response.body().size_hint().lower() <= SMALL_UPLOAD as u64 {
            return Ok(response);
        }
        let own = Arc::clone(
            lock(&self.readers)
                .entry(id.clone())
                .or_insert_with(|| Semaphore::new(LARGE_REPLIES).into()),
        );
        let busy = |_| Refusal::new(StatusCode::TOO_MANY_REQUESTS, words::too_many_downloads());
        let (_permit, (head, body)) =
            (own.try_acquire_owned().map_err(busy)?, response.into_parts());
        let bytes = axum::body::to_bytes(body, usize::MAX).await.map_err(Refusal::fault)?;
        Ok(Response::from_parts(head, Bytes::from_owner(Counted { bytes, _permit }).into()))
    }

    /// A source never waits here, whatever others are sending.
    pub(super) async fn room_for(&self, uploader: &Uploader, bytes: usize) -> Option<[Permit; 2]> {
        if bytes <= SMALL_UPLOAD {
            return None;
        }
        Some([take(&uploader.sending, 1).await, take(&self.memory, bytes).await])
    }
}

impl Uploader {
    /// One student's uploads are unpacked one at a time.
    pub(super) async fn turn(&self) -> Permit {
        take(&self.reading, 1).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_slow_down_for_one_account_and_place_and_are_never_barred() {
        let (limits, now) = (Limits::default(), Instant::now());
        let waits: Vec<_> =
            (0..16).map(|_| limits.book_guess("a", now).map(|it| it.as_secs())).collect();
        assert_eq!(waits[..7], [0, 0, 0, 0, 0, 2, 4].map(Some));
        assert_eq!(waits[14..], [Some(20), None]);
        assert_eq!(limits.book_guess("b", now), Some(Duration::ZERO));
        assert_eq!(limits.book_guess("a", now + LONGEST_WAIT), Some(GUESS_PAUSE));
        limits.forgive("a");
        assert_eq!(limits.book_guess("a", now), Some(Duration::ZERO));
    }
}
