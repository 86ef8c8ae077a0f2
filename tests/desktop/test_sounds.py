import os
import random
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
import soundfile

from cardwright import BadFile
from cardwright.authoring.checking import check
from cardwright.desktop.sound.decoding import read_sound
from support import Desk, registry_with, start, write_files

REPLACES_SOUNDS = 'id = "noisy"\n[replace]\n"res://scoundrel/assets/sounds" = "sounds"'
PLAYS = """
import sys
from pathlib import Path

import pyglet

from cardwright.desktop.sound.audio import Audio
from cardwright.desktop.window.display import Camera

camera, audio = Camera(), Audio()
for name in sys.argv[1:]:
    audio.music.play({Path(name): 1}) if name.endswith("loop.wav") else audio.play(Path(name), 1)
pyglet.clock.schedule_interval(
    lambda _: audio._awaited or audio._playing or audio.music._is_due or pyglet.app.exit(), 0.05
)
pyglet.app.run(None)
audio.close()
print(type(pyglet.media.get_audio_driver()).__name__)
"""


def tone(path, rate=48_000, levels=(0.5,), **details):
    """Half a second at 440 Hz, with a level for each channel."""
    wave = np.sin(2 * np.pi * 440 * np.arange(rate // 2) / rate)
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.outer(wave, levels), rate, **details)
    return path


def pitch(wave, rate):
    return np.abs(np.fft.rfft(wave)).argmax() * rate / len(wave)


def heard(path):
    """The seconds, the pitch, and each channel's level."""
    sound = read_sound(path)
    waves = np.frombuffer(sound.data, "<i2").reshape(-1, sound.channels) / 32768
    return sound.seconds, pitch(waves.sum(axis=1), sound.rate), list(waves.std(axis=0) * 2**0.5)


@pytest.mark.parametrize("levels", [[0.5], [0.5, 0.2]])
@pytest.mark.parametrize(
    ("name", "subtype", "rate"),
    [
        *(("a.wav", depth, 44_100) for depth in ("PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW")),
        *(("a.wav", "PCM_24", rate) for rate in (8_000, 96_000, 384_000)),
        ("a.ogg", "VORBIS", 44_100),
        ("a.ogg", "OPUS", 48_000),
        ("a.mp3", "MPEG_LAYER_III", 44_100),
        ("звук 音.FLAC", "PCM_24", 48_000),
        ("a.aiff", "PCM_16", 22_050),
    ],
)
def test_every_format_gives_the_same_sound(tmp_path, name, subtype, rate, levels):
    seconds, hertz, found = heard(tone(tmp_path / name, rate, levels, subtype=subtype))
    assert (seconds, hertz, found) == (pytest.approx(0.5), pytest.approx(440), pytest.approx(levels, abs=0.02))


@pytest.mark.parametrize(
    ("name", "levels", "played"),
    [
        ("centre.wav", [0, 0, 0.5, 0, 0, 0], [0.35, 0.35]),
        ("centre.ogg", [0, 0.5, 0, 0, 0, 0], [0.35, 0.35]),
        ("right.flac", [0, 0.5, 0, 0], [0, 0.5]),
        ("many.wav", [0.5] * 12, [0.5]),
    ],
)
def test_surround_sound_is_mixed_down(tmp_path, name, levels, played):
    assert heard(tone(tmp_path / name, levels=levels))[2] == pytest.approx(played, abs=0.02)


def test_a_sound_is_known_by_its_contents(tmp_path):
    assert heard(tone(tmp_path / "a.mp3").rename(tmp_path / "a.wav"))[1] == pytest.approx(440)


def test_a_sound_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("cardwright.desktop.sound.decoding.SAMPLE_LIMIT", 1000)
    with pytest.raises(BadFile, match="limit of 1,000"):
        read_sound(tone(tmp_path / "a.flac"))


@pytest.mark.parametrize("name", ["a.wav", "a.ogg", "a.mp3", "a.flac"])
def test_a_damaged_sound_is_read_or_refused(tmp_path, name):
    rng, whole = random.Random(name), tone(tmp_path / name, 8_000).read_bytes()
    for _ in range(60):
        data = bytearray(whole[: rng.choice([len(whole), rng.randrange(1, len(whole))])])
        for _ in range(rng.randrange(4)):
            data[rng.randrange(min(len(data), 80))] = rng.randrange(256)
        (tmp_path / name).write_bytes(data)
        with suppress(BadFile):
            sound = read_sound(tmp_path / name)
            assert 1_000 <= sound.rate <= 192_000 and len(sound.data) % (2 * sound.channels) == 0


def test_a_sound_of_any_format_replaces_one_of_the_same_name(tmp_path):
    tone(write_files(tmp_path / "noisy", {"plugin.toml": REPLACES_SOUNDS}) / "sounds" / "hit.ogg")
    registry = registry_with(tmp_path / "noisy")
    desk = Desk(registry).open(start(registry, mods=("noisy",)))
    assert desk.tree.resources.path("res://scoundrel/assets/sounds/hit.wav").name == "hit.ogg"
    desk.tree.close()


@pytest.mark.parametrize("name", ["hit.wav", "hit.ogg", "hit.mp3", "hit.flac", "hit.m4a"])
def test_check_names_a_sound_that_cannot_be_played(tmp_path, name):
    mod = write_files(tmp_path / "noisy", {"plugin.toml": REPLACES_SOUNDS, f"sounds/{name}": "no sound"})
    registry = registry_with(mod)
    [fault] = [finding.fault for finding in check(registry, registry.plugin("noisy")) if finding.fault]
    assert f"{mod / 'sounds' / name} can't be read as a sound" in fault and "scoundrel" not in fault.lower()


def test_a_missing_sound_does_not_end_the_match(desk, registry, capsys):
    desk.open(start(registry)).tree.play_sound("res://scoundrel/assets/sounds/hti.wav")
    assert "Did you mean" in capsys.readouterr().err and desk.table.offers


def play(*paths, **env):
    done = subprocess.run([sys.executable, "-c", PLAYS, *paths], env=os.environ | env, capture_output=True, timeout=120)
    assert done.returncode == 0 and b"XAudio2" not in done.stdout, done.stderr
    return done.stderr.decode().splitlines()


@pytest.mark.skipif(sys.platform != "linux", reason="OpenAL's device that records is Linux's")
@pytest.mark.parametrize("name", ["good.wav", "loop.wav"])  # which must repeat to outlast its fading in
def test_a_good_sound_reaches_the_device_after_a_bad_one(tmp_path, name):
    record = f"[general]\nsample-type = int16\nfrequency = 48000\nchannels = stereo\n[wave]\nfile = {tmp_path}/out.wav"
    write_files(tmp_path, {"alsoft.conf": record, "bad.wav": "RIFF"})
    good = tone(tmp_path / name, 96_000, [0.5, 0], subtype="PCM_24")
    [complaint] = play(tmp_path / "bad.wav", good, ALSOFT_DRIVERS="wave", ALSOFT_CONF=str(tmp_path / "alsoft.conf"))
    waves, rate = soundfile.read(tmp_path / "out.wav")
    assert "bad.wav can't be read" in complaint
    assert (pitch(waves[:, 0], rate), waves.max()) == (pytest.approx(440, abs=3), pytest.approx(0.5, abs=0.1))


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the devices be hidden")
def test_without_a_device_one_line_says_so(tmp_path):
    hidden = {"ALSOFT_DRIVERS": "alsa", "ALSA_CONFIG_PATH": os.devnull, "PULSE_SERVER": f"unix:{tmp_path}/none"}
    assert play(tone(tmp_path / "a.wav"), **hidden) == ["There is no sound device, so nothing will be heard."]


def test_many_sounds_at_once_all_come_to_an_end(tmp_path):
    paths = [tone(tmp_path / f"{number}.wav", levels=[0] * (1 + number % 2)) for number in range(20)]
    assert [line for line in play(*paths) if "no sound device" not in line] == []
