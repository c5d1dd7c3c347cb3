//! Work that is shared among the cores in the editor. A game's runtime starts no thread, and does
//! it in order.

/// Maps each item, as a task of its own, since their costs may differ widely.
pub fn map<T: Sync, U: Send>(items: &[T], convert: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        items.par_iter().with_max_len(1).map(convert).collect()
    }
    #[cfg(not(feature = "parallel"))]
    items.iter().map(convert).collect()
}

/// Maps each item, and returns the error of the first that fails.
pub fn try_map<T: Sync, U: Send, E: Send>(
    items: &[T],
    convert: impl Fn(&T) -> Result<U, E> + Sync + Send,
) -> Result<Vec<U>, E> {
    map(items, convert).into_iter().collect()
}

/// Does two jobs.
pub fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "parallel")]
    {
        rayon::join(first, second)
    }
    #[cfg(not(feature = "parallel"))]
    (first(), second())
}

/// Calls `fill` with each chunk of a slice, and that chunk's number.
pub fn for_each_chunk<T: Send>(
    items: &mut [T],
    chunk_length: usize,
    fill: impl Fn(usize, &mut [T]) + Sync + Send,
) {
    let fill = |(number, chunk)| fill(number, chunk);
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        items
            .par_chunks_mut(chunk_length)
            .enumerate()
            .for_each(fill);
    }
    #[cfg(not(feature = "parallel"))]
    items.chunks_mut(chunk_length).enumerate().for_each(fill);
}
