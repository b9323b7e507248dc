//! Storm's name hashes and stream cipher.

/// The keys of the two tables: the key hashes of `(hash table)` and `(block table)`.
pub(crate) const HASH_TABLE_KEY: u32 = 0xC3AF_3770;
pub(crate) const BLOCK_TABLE_KEY: u32 = 0xEC83_B3A3;

const SEED: u32 = 0xEEEE_EEEE;
const CIPHER_ROW: usize = 4;

/// Rows 0 to 3 serve the four hashes, row 4 the cipher.
static NOISE: [[u32; 256]; 5] = {
    let mut rows = [[0; 256]; 5];
    let mut state = 0x0010_0001_u32;
    let mut half = 0;
    while half < 2 * 5 * 256 {
        state = (state * 125 + 3) % 0x2A_AAAB;
        let word = &mut rows[half / 2 % 5][half / 10];
        *word = *word << 16 | state & 0xFFFF;
        half += 1;
    }
    rows
};

fn hash(row: usize, name: &[u8]) -> u32 {
    let (mut hash, mut seed) = (0x7FED_7FED_u32, SEED);
    for byte in name.iter().map(u8::to_ascii_uppercase) {
        hash = NOISE[row][usize::from(byte)] ^ hash.wrapping_add(seed);
        seed = seed.wrapping_mul(33).wrapping_add(hash).wrapping_add(u32::from(byte) + 3);
    }
    hash
}

/// Where the search for `name` starts, before masking with the table's size.
pub(crate) fn start_hash(name: &[u8]) -> u32 {
    hash(0, name)
}

/// The two hashes that stand for `name` in the hash table.
pub(crate) fn checks(name: &[u8]) -> u64 {
    u64::from(hash(1, name)) | u64::from(hash(2, name)) << 32
}

/// The key of a member, which only the last part of its path decides.
pub(crate) fn name_key(name: &[u8]) -> u32 {
    hash(3, name.rsplit(|&byte| byte == b'\\').next().unwrap_or(name))
}

/// The state of one encrypted stream.
#[derive(Clone, Debug)]
pub(crate) struct Cipher {
    key: u32,
    seed: u32,
}

impl Cipher {
    pub(crate) fn new(key: u32) -> Self {
        Self { key, seed: SEED }
    }

    /// Turns one word into its counterpart. `plain` picks the plain one of the two, which feeds the state.
    #[inline]
    fn step(&mut self, input: u32, plain: impl Fn(u32, u32) -> u32) -> u32 {
        let seed = self.seed.wrapping_add(NOISE[CIPHER_ROW][usize::from(self.key as u8)]);
        let output = input ^ self.key.wrapping_add(seed);
        self.key = (!self.key << 21).wrapping_add(0x1111_1111) | self.key >> 11;
        self.seed = seed.wrapping_mul(33).wrapping_add(3).wrapping_add(plain(input, output));
        output
    }

    #[inline]
    pub(crate) fn decrypt_word(&mut self, word: u32) -> u32 {
        self.step(word, |_, output| output)
    }
}

/// Decrypts the whole words of `bytes`; up to three trailing bytes are never encrypted.
pub(crate) fn decrypt(bytes: &mut [u8], key: u32) {
    let mut cipher = Cipher::new(key);
    for word in bytes.as_chunks_mut().0 {
        *word = cipher.decrypt_word(u32::from_le_bytes(*word)).to_le_bytes();
    }
}

pub(crate) fn encrypt(bytes: &mut [u8], key: u32) {
    let mut cipher = Cipher::new(key);
    for word in bytes.as_chunks_mut().0 {
        *word = cipher.step(u32::from_le_bytes(*word), |input, _| input).to_le_bytes();
    }
}

/// Every key under which a stream that starts with the word `plain` starts with `stored`.
pub(crate) fn keys_turning(plain: u32, stored: u32) -> impl Iterator<Item = u32> {
    let sum = (plain ^ stored).wrapping_sub(SEED);
    (0..)
        .zip(&NOISE[CIPHER_ROW])
        .filter_map(move |(low, noise)| Some(sum.wrapping_sub(*noise)).filter(|key| key & 255 == low))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_match_storm() {
        assert_eq!(
            [NOISE[0][0], NOISE[0][1], NOISE[1][0], NOISE[4][255]],
            [0x55C636E2, 0x02BE0170, 0x76F8C1B1, 0x7303286C]
        );
        assert_eq!(start_hash(b"staredit\\scenario.chk"), 0xAFC8C05D);
        assert_eq!(checks(b"StarEdit\\Scenario.chk"), 0xFCFB1EED_B701656E);
        assert_eq!(name_key(b"staredit\\scenario.chk"), 0x34A7E5E3);
        assert_eq!([name_key(b"(hash table)"), name_key(b"(block table)")], [HASH_TABLE_KEY, BLOCK_TABLE_KEY]);
    }

    #[test]
    fn cipher_matches_storm_and_leaves_the_tail() {
        let mut bytes = [0; 10];
        encrypt(&mut bytes, HASH_TABLE_KEY);
        assert_eq!(bytes, [0xCC, 0xCF, 0x3C, 0x86, 0xD8, 0x26, 0xCD, 0x67, 0, 0]);
        assert!(keys_turning(0, 0x863C_CFCC).any(|key| key == HASH_TABLE_KEY));
        decrypt(&mut bytes, HASH_TABLE_KEY);
        assert_eq!(bytes, [0; 10]);
    }
}
