import cv2
import numpy as np
import pytest

from part_locator.datasets.labels import Label, Photo
from part_locator.datasets.splitting import near_duplicates, with_splits
from part_locator.geometry import polygons

BELT = cv2.resize(np.random.default_rng(0).integers(60, 220, (6, 8, 3), np.uint8), (320, 240))


def photo_of(path, centers, mirrored=False, gain=1.0, class_id=0):
    """From a fixed camera, over a table that is far bolder than the parts."""
    image, labels = BELT.copy(), []
    for center in centers:
        cv2.circle(image, np.rint(center * [320, 240]).astype(int).tolist(), 6, (20, 20, 20), -1)
        center = np.abs(center - [mirrored, 0])
        labels.append(Label(class_id, polygons.box_polygon(np.concatenate([center - 0.02, center + 0.02])), False))
    cv2.imwrite(str(path), cv2.convertScaleAbs(image[:, :: -1 if mirrored else 1], alpha=gain))
    return Photo(path, (320, 240), labels)


@pytest.fixture
def layouts():
    return np.random.default_rng(1).uniform(0.1, 0.9, (20, 6, 2))


@pytest.fixture
def photos(layouts, tmp_path):
    return [photo_of(tmp_path / f"{number}.jpg", centers) for number, centers in enumerate(layouts)]


def held_out(photos):
    return {photo.path.name: photo.split for photo in photos if photo.split != "train"}


@pytest.mark.parametrize(("ratio", "expected"), [("8:2", ["val"] * 4), ("8:1:1", ["test", "test", "val", "val"])])
def test_the_seed_decides_the_split(ratio, expected, photos):
    first, again, other = (held_out(with_splits(photos, ratio, seed)) for seed in (0, 0, 1))
    assert sorted(first.values()) == expected
    assert first == again != other


def test_near_duplicates_stay_on_one_side(photos, layouts, tmp_path):
    twins = [
        photo_of(tmp_path / f"again{number}.png", centers + 0.004, mirrored=number % 2, gain=1.1)
        for number, centers in enumerate(layouts)
    ]
    assert sorted(near_duplicates(photos + twins)) == [[number, number + 20] for number in range(20)]
    for seed in range(5):
        splits = [photo.split for photo in with_splits(photos + twins, "8:1:1", seed)]
        assert splits[:20] == splits[20:]


def test_roboflows_copies_stay_together(layouts, tmp_path):
    copies = [
        photo_of(tmp_path / f"a_jpg.rf.{digit * 32}.jpg", each) for digit, each in zip("01", layouts, strict=False)
    ]
    assert near_duplicates(copies) == [[0, 1]]


def test_a_rare_class_stays_in_training(photos, layouts):
    photos[3] = photo_of(photos[3].path, layouts[3], class_id=1)
    assert all(with_splits(photos, seed=seed)[3].split == "train" for seed in range(20))


def test_a_sets_own_splits_are_kept(photos):
    photos[0] = photos[0]._replace(split="test")
    assert held_out(with_splits(photos)) == {"0.jpg": "test"}
