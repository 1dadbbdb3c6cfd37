import pytest
import torch

from part_locator import PartLocatorError
from part_locator.detection.decode import FIRST_CLASS, SHAPE
from part_locator.networks.blocks import Spp, fuse_batch_norms
from part_locator.networks.description import PRESETS, load_description
from part_locator.networks.detector import Detector


def parameters(network):
    return sum(parameter.numel() for parameter in network.parameters())


def test_yolov4_has_the_published_size_and_three_more_outputs_an_anchor():
    network = Detector(load_description("yolov4"), 80)
    shape_outputs = 3 * (SHAPE.stop - SHAPE.start) * (257 + 513 + 1025)
    assert parameters(network) - shape_outputs == 64_363_101
    assert sum(isinstance(module, torch.nn.Conv2d) for module in network.modules()) == 110
    assert sum(isinstance(module, torch.nn.Mish) for module in network.modules()) == 72


def test_yolov5s_has_the_published_size():
    """That of its 2020 releases, with 80 classes."""
    shape_outputs = 3 * (SHAPE.stop - SHAPE.start) * (129 + 257 + 513)
    assert parameters(Detector(load_description("yolov5s"), 80)) - shape_outputs == 7_468_157


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_gives_a_row_for_each_slot_and_survives_fusing(preset):
    description, images = load_description(preset), 255 * torch.rand(2, 64, 96, 3)
    network = Detector(description.model_copy(update={"width": description.width / 8}), 4)
    with torch.no_grad():
        network(images)
        output = network.eval()(images)
        torch.testing.assert_close(fuse_batch_norms(network)(images), output, atol=1e-3, rtol=1e-3)
    strides = {"yolov2": [32], "yolov4-tiny": [16, 32]}.get(preset, [4, 8, 16, 32][not preset.endswith("p2") :])
    assert sorted(network.strides) == strides
    anchors = 5 if preset == "yolov2" else 3
    assert output.shape == (2, anchors * sum(64 * 96 // stride**2 for stride in strides), FIRST_CLASS + 4)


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


@pytest.mark.parametrize(
    ("layer", "complaint"),
    [
        ("{block: conv, channels: 8, inputs: [p9]}", r"layer 2 \(conv\): no earlier layer is named 'p9'"),
        ("{block: cnov, name: mine}", r"layer 2 \(mine\): there is no block 'cnov'"),
        ("{block: conv, chanels: 8}", r"layer 2 \(conv\): chanels"),
        ("{block: conv, channels: 8, stride: 3}", r"layer 2 \(conv\): stride = 3"),
        ("{block: conv, channels: 8, size: 2}", r"layer 2 .* must be odd"),
        ("{block: csp, channels: 8, stride: 2}", r"layer 2 \(csp\): a csp takes no stride"),
        ("{block: conv}", r"layer 2 .* needs channels"),
        ("{block: conv, channels: 8, groups: 3}", r"layer 2 .* 3 groups"),
        ("{block: conv, channels: 8, name: stem}", r"layer 2 .* name is taken"),
        ("{block: add}", r"layer 2 .* two inputs"),
        ("{block: head}", r"layer 3 \(head\): a head feeds no other layer"),
        ("{block: pool}, {block: spp, inputs: [previous, stem]}", r"layer 3 .* different strides: 4, 2"),
        ("{block: pool}, {block: spp, inputs: [stem]}", r"layer 2 .* no later layer takes"),
        ("{block: pool}, {block: upsample}", r"layer 2 .* coarser than every head"),
        ("{block: upsample}, {block: upsample}", r"layer 3 .* resolution already"),
        ("{block: convs, channels: 4096, repeats: 9}", r"layer 2 .* limit of 250,000,000"),
        ("pool", r"layer 2 "),
    ],
)
def test_a_wrong_description_names_the_layer(layer, complaint, tmp_path):
    stem = "{block: conv, channels: 8, stride: 2, name: stem}"
    (path := tmp_path / "mine.yaml").write_text(f"activation: relu\nlayers: [{stem}, {layer}, {{block: head}}]")
    with pytest.raises(PartLocatorError, match=complaint):
        Detector(load_description(str(path)), 1)
