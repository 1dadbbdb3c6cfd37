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
