"""The loss of naming a part: a softmax among siblings, at each step from the root down to its label."""

import torch
from torch import Tensor, nn

from part_locator.class_tree import ClassTree


class ClassLoss(nn.Module):
    """(..., classes) logits and (...) labels to (...) losses. Nothing is asked of the kinds below a label."""

    siblings: Tensor
    targets: Tensor

    def __init__(self, tree: ClassTree, smoothing: float) -> None:
        super().__init__()
        spread = tree.paths @ (tree.siblings / tree.siblings.sum(1, keepdims=True))
        self.register_buffer("siblings", torch.tensor(tree.siblings))
        self.register_buffer("targets", torch.tensor((1 - smoothing) * tree.paths + smoothing * spread))

    def forward(self, logits: Tensor, class_id: Tensor) -> Tensor:
        logits = logits - logits.detach().amax(-1, keepdim=True)
        return (((logits.exp() @ self.siblings + 1e-30).log() - logits) * self.targets[class_id]).sum(-1)
