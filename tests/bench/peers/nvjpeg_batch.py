"""The batch recipes with nvJPEG and torchvision: python3 nvjpeg_batch.py light|web IN OUT LOGO"""

import os
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import torch
from torchvision.io import ImageReadMode, decode_jpeg, decode_png, encode_jpeg, read_file, write_file
from torchvision.transforms.v2.functional import InterpolationMode, resize

AT_ONCE = 16
READ_AHEAD = 2

recipe, source, destination, logo_path = sys.argv[1:]
logo = decode_png(read_file(logo_path), ImageReadMode.RGB_ALPHA).cuda().float()
alpha = logo[3:] / 255
logo_share, picture_share = logo[:3] * alpha, 1 - alpha


def shrunk(image, width):
    height = round(image.shape[1] * width / image.shape[2])
    return resize(image, [height, width], InterpolationMode.BICUBIC, antialias=True)


def light(image):
    result = shrunk(image.flip(2), image.shape[2] // 2).roll(1, 0)
    under = result[:, 24 : 24 + logo.shape[1], 24 : 24 + logo.shape[2]]
    under.copy_((under * picture_share + logo_share).round())
    return result


edit = {"light": light, "web": lambda image: shrunk(image, 1600)}[recipe]
names = sorted(os.listdir(source))
groups = [names[start : start + AT_ONCE] for start in range(0, len(names), AT_ONCE)]


def read(group):
    return [read_file(os.path.join(source, name)) for name in group]


with ThreadPoolExecutor(4) as disk, torch.inference_mode():
    reading = deque(disk.submit(read, group) for group in groups[:READ_AHEAD])
    writing = []
    for index, group in enumerate(groups):
        if index + READ_AHEAD < len(groups):
            reading.append(disk.submit(read, groups[index + READ_AHEAD]))
        images = decode_jpeg(reading.popleft().result(), ImageReadMode.RGB, device="cuda")
        edited = [edit(image).contiguous() for image in images]
        # The encoder has a stream of its own.
        torch.cuda.synchronize()
        for name, data in zip(group, encode_jpeg(edited, quality=85)):
            writing.append(disk.submit(write_file, os.path.join(destination, name), data.cpu()))
    for written in writing:
        written.result()
