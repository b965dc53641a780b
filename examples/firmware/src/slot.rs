//! Stands in for a flash driver.

static IMAGE: &[u8] = include_bytes!("../release/app.bin");
static SIGNATURE: &[u8] = include_bytes!("../release/app.bin.sig");

/// A region of flash with an image and its signature.
pub struct Slot {
    pub name: &'static str,
    /// Where the image differs from the one that was signed.
    altered_at: Option<usize>,
}

impl Slot {
    pub const GENUINE: Self = Self { name: "signed image", altered_at: None };
    pub const ALTERED: Self = Self { name: "altered image", altered_at: Some(IMAGE.len() / 2) };

    pub fn signature(&self) -> &[u8] {
        SIGNATURE
    }

    pub fn image_bytes(&self) -> usize {
        IMAGE.len()
    }

    /// Reads as much of a page as the image has left.
    pub fn read<'a>(&self, offset: usize, page: &'a mut [u8]) -> &'a [u8] {
        let length = page.len().min(IMAGE.len() - offset);
        let page = &mut page[..length];
        page.copy_from_slice(&IMAGE[offset..][..length]);
        if let Some(byte) = self.altered_at.and_then(|at| page.get_mut(at.checked_sub(offset)?)) {
            *byte ^= 1;
        }
        page
    }
}
