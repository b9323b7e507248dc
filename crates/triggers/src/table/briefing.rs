//! The actions of briefings, which have a numbering of their own.

use super::defaults::SET_TO;

table! {
    /// A step of the briefing that is shown before a mission.
    BriefingAction in BriefingActions of ActionRecord;

    /// Lets time pass.
    1 Wait wait "Wait" "Wait duration_ms" { duration_ms: Milliseconds @ Time }
    /// Plays a sound, without waiting for it.
    2 PlayWav play_wav "Play WAV" "PlayWav wav duration_ms" {
        wav_path: Sound @ Sound, duration_ms: Milliseconds @ Time = 0,
    }
    /// Replaces the text on screen, without waiting.
    3 TextMessage text_message "Text Message" "TextMessage text duration_ms" {
        text: Text @ Text, duration_ms: Milliseconds @ Time = 0,
    }
    /// Fills the box of objectives.
    4 MissionObjectives mission_objectives "Mission Objectives" "MissionObjectives text" { text: Text @ Text }
    /// Puts a unit's portrait in a frame.
    5 ShowPortrait show_portrait "Show Portrait" "ShowPortrait unit slot" { unit: Unit @ Unit, slot: Portrait @ Player }
    /// Empties a frame.
    6 HidePortrait hide_portrait "Hide Portrait" "HidePortrait slot" { slot: Portrait @ Player }
    /// Makes the portrait in a frame talk, without waiting.
    7 DisplaySpeakingPortrait display_speaking_portrait "Display Speaking Portrait" "DisplaySpeakingPortrait slot duration_ms" {
        slot: Portrait @ Player, duration_ms: Milliseconds @ Time,
    }
    /// Makes the portrait in a frame talk, plays a sound, shows a text for `sound_ms`, and waits for `sound_ms`
    /// changed by `modifier` and `duration_ms`. The portrait must be shown first.
    8 Transmission transmission "Transmission" "Transmission slot text wav modifier duration_ms sound_ms" {
        text: Text @ Text, slot: Portrait @ Player, modifier: Modifier @ Modifier = SET_TO,
        duration_ms: Milliseconds @ Number = 0, wav_path: Sound @ Sound = 0, sound_ms: Milliseconds @ Time = 0,
    }
    /// Offers the Skip Tutorial button. Works only in the game's own campaigns.
    9 SkipTutorialEnabled skip_tutorial_enabled "Skip Tutorial Enabled" "SkipTutorialEnabled"
}
