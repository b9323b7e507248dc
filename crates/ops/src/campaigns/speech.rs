//! Running the speech program that the operator named.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};
use star_edit_campaign::Language;
use star_edit_chk::dialect::quotable;
use star_edit_map::limits::MAX_SOUND_BYTES;
use star_edit_map::{Sound, SoundForm, Target};

use crate::{Context, Error, ErrorKind, Result};

const VOICE: &str = "{voice}";
const LANGUAGE: &str = "{language}";
const OUTPUT: &str = "{output}";

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(5);
/// An error repeats this much of the end of what the program complained of.
const COMPLAINT_BYTES: usize = 400;

/// A program that turns text into speech. Only the operator chooses it: no campaign and no call can.
///
/// It is started without a shell, once for each line, and gets the line as UTF-8 on standard input. It writes a sound
/// file to standard output, or to the path that replaces `{output}` in its arguments. `{voice}` and `{language}` are
/// replaced too.
#[derive(Clone, Debug)]
pub struct VoiceCommand {
    program: String,
    arguments: Vec<String>,
    pub(super) voices: Vec<String>,
    time_limit: Duration,
}

/// One line for the program.
pub(super) struct Utterance<'a> {
    pub(super) words: &'a str,
    pub(super) voice: &'a str,
    pub(super) language: &'a Language,
}

impl VoiceCommand {
    /// Reads a command such as `espeak-ng --stdout -v {voice}`. Quotes keep spaces, and a backslash is an ordinary character.
    ///
    /// # Errors
    /// If it is empty, has an open quote, or has a blank in the program's name.
    pub fn new(command: &str) -> Result<Self> {
        let words = shlex::split(&command.replace('\\', "\\\\"));
        let Some([program, arguments @ ..]) = words.as_deref() else {
            return Err(Error::invalid(
                "the voice command is empty or has an open quote; write one like: espeak-ng --stdout",
            ));
        };
        if [VOICE, LANGUAGE, OUTPUT].iter().any(|blank| program.contains(blank)) {
            return Err(Error::invalid(
                "the voice command may have {voice}, {language} and {output} only in its arguments",
            ));
        }
        Ok(Self {
            program: program.clone(),
            arguments: arguments.to_vec(),
            voices: Vec::new(),
            time_limit: DEFAULT_TIME_LIMIT,
        })
    }

    /// The voices that the program has. Speakers without one get these in turn, and no other is passed to it.
    #[must_use]
    pub fn with_voices(self, voices: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { voices: voices.into_iter().map(Into::into).collect(), ..self }
    }

    /// How long one line may take, instead of 30 seconds.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Has the program speak one line, in its first voice.
    ///
    /// # Errors
    /// If it cannot be started, fails, takes too long or gives no sound.
    pub fn try_out(&self) -> Result<()> {
        let language = Language::default();
        let voice = self.voices.first().cloned().unwrap_or_else(|| language.to_string());
        self.speak(&Utterance { words: "Systems online.", voice: &voice, language: &language }, &Context::new())
            .map(drop)
    }

    pub(super) fn takes_a_voice(&self) -> bool {
        self.arguments.iter().any(|argument| argument.contains(VOICE))
    }

    fn arguments_for(&self, line: &Utterance<'_>) -> impl Iterator<Item = String> {
        let language = line.language.to_string();
        self.arguments.iter().map(move |argument| argument.replace(LANGUAGE, &language).replace(VOICE, line.voice))
    }

    /// A name for the sound that changes with everything that the program is told.
    pub(super) fn cache_file(&self, line: &Utterance<'_>) -> String {
        let mut hash = Sha256::new();
        for part in [self.program.clone(), line.words.to_owned()].into_iter().chain(self.arguments_for(line)) {
            hash.update(part);
            hash.update([0]);
        }
        let digits: String = hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{digits}.wav")
    }

    /// The line as a WAV file in the form for speech.
    pub(super) fn speak(&self, line: &Utterance<'_>, context: &Context) -> Result<Vec<u8>> {
        let scratch =
            tempfile::tempdir().map_err(|error| self.failure(line, &format!("has no temporary folder: {error}")))?;
        let sound = scratch.path().join("line.wav");
        let complaints = scratch.path().join("complaints.txt");
        let mut child = self.start(line, &sound, &complaints).map_err(|error| {
            self.failure(
                line,
                &format!("could not be started: {error}. Check SC_VOICE_COMMAND, or give the whole path"),
            )
        })?;
        let status = self.wait(&mut child, line, [&sound, &complaints], context);
        if status.is_err() {
            // It may have ended by itself meanwhile.
            _ = child.kill();
            _ = child.wait();
        }
        let status = status?;
        if !status.success() {
            let text = String::from_utf8_lossy(&fs::read(&complaints).unwrap_or_default()).trim().to_owned();
            let end = &text[text.floor_char_boundary(text.len().saturating_sub(COMPLAINT_BYTES))..];
            return Err(self.failure(line, &format!("failed ({status}): {end}")));
        }
        match Sound::new(fs::read(&sound).unwrap_or_default(), Target::default(), SoundForm::Voice) {
            Ok(sound) => Ok(sound.as_bytes().to_vec()),
            Err(error) => Err(self.failure(
                line,
                &format!("gave no sound: {error}. SC_VOICE_COMMAND must write it to standard output, or to {OUTPUT}"),
            )),
        }
    }

    /// Its output goes to files, not pipes, so that it never waits for us, nor we for a process that it leaves behind.
    fn start(&self, line: &Utterance<'_>, sound: &Path, complaints: &Path) -> io::Result<Child> {
        let writes_a_file = self.arguments.iter().any(|argument| argument.contains(OUTPUT));
        let mut command = Command::new(&self.program);
        command.args(self.arguments_for(line).map(|argument| argument.replace(OUTPUT, &sound.to_string_lossy())));
        // On Windows, a Python program such as Piper would read its input in the system's code page.
        command.env("PYTHONUTF8", "1");
        let mut input = tempfile::tempfile()?;
        writeln!(input, "{}", line.words)?;
        io::Seek::rewind(&mut input)?;
        command.stdin(input);
        command.stdout(if writes_a_file { Stdio::null() } else { File::create(sound)?.into() });
        command.stderr(File::create(complaints)?);
        command.spawn()
    }

    fn wait(
        &self,
        child: &mut Child,
        line: &Utterance<'_>,
        outputs: [&Path; 2],
        context: &Context,
    ) -> Result<ExitStatus> {
        let started = Instant::now();
        let is_too_large = |path: &&Path| fs::metadata(path).is_ok_and(|file| file.len() > MAX_SOUND_BYTES as u64);
        loop {
            let status = child.try_wait().map_err(|error| self.failure(line, &format!("was lost: {error}")))?;
            if outputs.iter().any(is_too_large) {
                return Err(self.failure(line, &format!("wrote more than {} MiB", MAX_SOUND_BYTES >> 20)));
            }
            if let Some(status) = status {
                return Ok(status);
            }
            if context.is_cancelled() {
                return Err(Error::new(ErrorKind::Cancelled, "the build was cancelled"));
            }
            if started.elapsed() > self.time_limit {
                let seconds = self.time_limit.as_secs_f32();
                return Err(self.failure(line, &format!("was stopped after {seconds} s; SC_VOICE_SECONDS allows more")));
            }
            std::thread::sleep(POLL);
        }
    }

    fn failure(&self, line: &Utterance<'_>, what: &str) -> Error {
        let voice = if self.takes_a_voice() { format!(" in the voice {:?}", line.voice) } else { String::new() };
        let message = format!(
            "{:?} could not be spoken{voice}, and nothing was written. The speech program {:?} {what}",
            quotable(line.words),
            self.program
        );
        Error::new(ErrorKind::Io, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes_and_spaces() {
        let command = VoiceCommand::new(r#""C:\Program Files\piper.exe" -m C:\voices\{voice}.onnx"#).unwrap();
        assert_eq!(command.program, r"C:\Program Files\piper.exe");
        assert_eq!(command.arguments, ["-m", r"C:\voices\{voice}.onnx"]);
        assert!(["", "\"open", "{voice} -x"].iter().all(|command| VoiceCommand::new(command).is_err()));
    }
}
