//! Any campaign that can be read is built, to maps that open or to errors.

#![no_main]

use star_edit_campaign::{Campaign, Map, Options};

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("campaign_build", star_edit_fuzz::campaigns()), |file: &[u8]| {
    let Ok(campaign) = Campaign::parse("campaign.toml", &String::from_utf8_lossy(file), &()) else { return };
    let Ok(build) = campaign.build(&(), &Options::default()) else { return };
    build.report();
    for (_, bytes) in build.files().unwrap_or_default() {
        assert!(!Map::open(bytes.to_vec()).unwrap().scenario().triggers().is_empty());
    }
});
