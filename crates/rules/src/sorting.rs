//! Sorting for short lists.

/// A stable sort by insertion. Each use of the standard one adds 3 KB to the gzipped WebAssembly.
pub fn sort_few<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for mut place in 1..items.len() {
        while place > 0 && key(&items[place]) < key(&items[place - 1]) {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}
