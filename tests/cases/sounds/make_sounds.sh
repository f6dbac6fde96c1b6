#!/bin/sh
# Writes the test sounds of this folder, with sox, ffmpeg and oggenc.
# Each has a tone of 400 Hz at half of the full level. In stereo, the right side has 1000 Hz.
set -e
cd "$(dirname "$0")"
work=$(mktemp -d)
sox -D -r 8000 -c 2 -n -b 32 "$work/stereo.wav" synth 81s sine 400 sine 1000 vol 0.5
sox -D -r 8000 -c 1 -n -b 32 "$work/mono.wav" synth 81s sine 400 vol 0.5
sox -D -r 8000 -c 2 -n -b 16 "$work/long.wav" synth 2000s sine 400 sine 1000 vol 0.5

sox -D "$work/mono.wav" -b 8 sox_8.wav
sox -D "$work/stereo.wav" -b 16 sox_16.wav
sox -D "$work/stereo.wav" -b 16 -B sox_big_endian.wav
sox -D "$work/mono.wav" -b 24 sox_24.wav
sox -D "$work/stereo.wav" -b 32 sox_32.wav
sox -D "$work/stereo.wav" -e float -b 32 sox_float.wav
sox -D "$work/mono.wav" -e a-law sox_a_law.wav
sox -D "$work/mono.wav" -e mu-law sox_mu_law.wav
sox -D "$work/mono.wav" -e ima-adpcm sox_adpcm.wav
sox -D "$work/stereo.wav" -b 16 sox_quad.wav remix 1 2 1 2

convert() { ffmpeg -v error -y -i "$work/$1.wav" -metadata title=odd "$2" "$3" "$4"; }
convert stereo -c:a pcm_s24le ffmpeg_24.wav
convert mono -c:a pcm_f64le ffmpeg_double.wav
convert stereo -rf64 always ffmpeg_rf64.wav
convert stereo -f wav - >ffmpeg_pipe.wav
convert long -q:a 8 ffmpeg.ogg
convert mono -c:a libopus ffmpeg_opus.ogg
oggenc --quiet --skeleton --quality 8 --output oggenc_skeleton.ogg "$work/long.wav"
rm -r "$work"
