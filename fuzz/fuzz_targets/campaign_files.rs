//! Any text as a campaign file: it is read, or refused with a message that can be shown.

#![no_main]

use star_edit_campaign::Campaign;

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("campaign_files", star_edit_fuzz::campaigns()), |file: &[u8]| {
    if let Err(error) = Campaign::parse("campaign.toml", &String::from_utf8_lossy(file), &()) {
        assert!(!error.diagnostics().is_empty() && !error.to_string().is_empty());
    }
});
