import pytest

from part_locator import PartLocatorError
from part_locator.training.recipe import Recipe, load_recipe

from processes import ROOT, run_cli


def test_the_shipped_recipe_is_the_default_and_explains_every_setting():
    path = ROOT / "config/recipe.yaml"
    assert path.read_text() == run_cli("recipe").stdout
    assert load_recipe(path) == Recipe()
    assert all(field.description for field in Recipe.model_fields.values())


def test_the_papers_recipe_has_the_papers_numbers():
    paper = load_recipe(ROOT / "config/paper.yaml")
    assert (paper.network, paper.optimizer, paper.learning_rate, paper.split) == ("yolov4", "adabelief", 0.001, "8:2")
    assert (paper.scenes_a_batch, paper.epochs, paper.input_size) == (64, 100, 416)


def test_an_option_overrules_the_files_length():
    recipe = load_recipe(ROOT / "config/paper.yaml", minutes=3, seed=None)
    assert (recipe.minutes, recipe.epochs) == (3, None)


def test_values_read_as_people_type_them(tmp_path):
    (path := tmp_path / "r.yaml").write_bytes(b"\xef\xbb\xbflearning_rate: 1e-3\r\nsplit: 8:1:1\r\nmirror: no\r\n")
    assert load_recipe(path) == Recipe(learning_rate=0.001, split="8:1:1", mirror=False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must hold settings"),
        ("learning_rat: 0.1", "learning_rat"),
        ("optimizer: lion", "'adabelief'"),
        ("mosaic: 2", "mosaic = 2"),
        ("steps: 5\nepochs: 2", "not both"),
        ("zoom: [", "line 1"),
    ],
)
def test_a_bad_recipe_is_named_with_its_cause(text, cause, tmp_path):
    (path := tmp_path / "r.yaml").write_text(text)
    with pytest.raises(PartLocatorError, match=rf"r\.yaml.*{cause}"):
        load_recipe(path)
