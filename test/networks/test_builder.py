import pytest
import torch

from part_locator import PartLocatorError
from part_locator.detection.decode import FIRST_CLASS, SHAPE
from part_locator.networks.blocks import Spp, fuse_batch_norms
from part_locator.networks.description import Description, load_description
from part_locator.networks.detector import Detector


def parameters(network):
    return sum(parameter.numel() for parameter in network.parameters())


def test_yolov4_has_the_published_size_and_three_more_outputs_an_anchor():
    network = Detector(load_description("yolov4"), 80)
    shape_outputs = 3 * (SHAPE.stop - SHAPE.start) * (257 + 513 + 1025)
    assert parameters(network) - shape_outputs == 64_363_101
    assert sum(isinstance(module, torch.nn.Conv2d) for module in network.modules()) == 110
    assert sum(isinstance(module, torch.nn.Mish) for module in network.modules()) == 72


@pytest.mark.parametrize("preset", ["yolov4", "yolov4-cpu"])
def test_a_preset_gives_a_row_for_each_slot_and_survives_fusing(preset):
    network, images = Detector(load_description(preset), 4), 255 * torch.rand(2, 64, 96, 3)
    with torch.no_grad():
        network(images)
        output = network.eval()(images)
        torch.testing.assert_close(fuse_batch_norms(network)(images), output, atol=1e-3, rtol=1e-3)
    assert network.strides == (8, 16, 32)
    assert output.shape == (2, 3 * (8 * 12 + 4 * 6 + 2 * 3), FIRST_CLASS + 4)


def test_the_small_part_preset_adds_a_head_at_stride_4():
    network = Detector(load_description("yolov4-cpu-p2"), 1)
    assert network.strides == (8, 16, 32, 4)
    assert network(torch.zeros(2, 64, 64, 3)).shape[1] == 3 * (8**2 + 4**2 + 2**2 + 16**2)


@pytest.mark.parametrize(("name", "stride"), [("c2", 4), ("c3", 8), ("c4", 16), ("c5", 32)])
def test_spp_can_follow_any_stage(name, stride):
    network, widths = Detector(load_description("yolov4-cpu-p2").with_spp_after(name), 1), []
    for layer in network.layers:
        if isinstance(layer, Spp):
            layer.register_forward_hook(lambda _module, _inputs, output: widths.append(output.shape[-1]))
    network(torch.zeros(2, 64, 64, 3))
    assert widths == [64 // stride]


def test_a_wrong_preset_or_place_for_spp_is_named(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("extends: yolov4-cpu\nwidth: 0.5")
    assert load_description(str(path)) == load_description("yolov4-cpu").model_copy(update={"width": 0.5})
    with pytest.raises(PartLocatorError, match="no layer 'c9', only c2, c3"):
        load_description(str(path)).with_spp_after("c9")
    path.write_text("extends: yolov9")
    with pytest.raises(PartLocatorError, match=r"mine\.yaml: extends 'yolov9'"):
        load_description(str(path))


def test_multipliers_scale_the_network():
    def size(**multipliers):
        return parameters(Detector(load_description("yolov4").model_copy(update=multipliers), 1))

    assert size(width=0.25) / size(width=0.125) == pytest.approx(4, rel=0.03)
    assert size(width=0.25, depth=0.33) < 0.8 * size(width=0.25)


def test_spp_pools_over_13_9_and_5():
    x = torch.randn(1, 2, 16, 16)
    expected = [torch.nn.functional.max_pool2d(x, size, 1, size // 2) for size in (13, 9, 5, 1)]
    torch.testing.assert_close(Spp()(x), torch.cat(expected, 1))


def test_a_wrong_description_names_the_layer():
    layers = [{"block": "conv", "channels": 8}, {"block": "head", "inputs": ["p9"]}]
    with pytest.raises(PartLocatorError, match=r"layer 2 .*'p9'"):
        Detector(Description(activation="relu", layers=layers), 1)
