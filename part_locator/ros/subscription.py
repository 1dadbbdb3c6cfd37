"""A subscription that follows its publishers in name, type and QoS."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rclpy.callback_groups import CallbackGroup
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSPolicyKind, QoSProfile, ReliabilityPolicy
from rclpy.qos_overriding_options import QoSOverridingOptions
from rclpy.subscription import SubscriptionEventCallbacks

QUEUE_DEPTH = 30  # Messages leave it at once, unless a hitch holds up the thread that takes them.


class _Choice(NamedTuple):
    topic: str
    type_name: str
    reliability: ReliabilityPolicy
    durability: DurabilityPolicy


class Following:
    """Reliable, because best effort loses most large frames; but a best-effort camera can be heard no other way."""

    def __init__(
        self,
        node: Node,
        group: CallbackGroup,
        topics: Sequence[str],
        types: Mapping[str, Any],
        on_message: Callable[[Any], None],
        on_lost: Callable[[int], None] = lambda _: None,
    ) -> None:
        """It takes the first of `topics` that has a publisher. Until one has, it takes the first of each."""
        self._node, self._group, self._topics, self._types = node, group, topics, types
        self._on_message, self._on_lost = on_message, on_lost
        self._choice = _Choice(topics[0], next(iter(types)), ReliabilityPolicy.RELIABLE, DurabilityPolicy.VOLATILE)
        self._subscription: Any = None
        self._has_heard = False
        self.has_publisher = False

    @property
    def topic(self) -> str:
        return self._choice.topic

    def follow(self, reliability: str = "auto") -> None:
        """Call it now and then, from the thread that runs its callbacks."""
        choice = self._choose()
        if reliability != "auto":
            choice = choice._replace(reliability=ReliabilityPolicy[reliability.upper()])
        if self._subscription and choice == self._choice:
            return
        if self._subscription:
            self._node.get_logger().info(
                f"listening to {choice.type_name} on {choice.topic}, {choice.reliability.name}"
            )
        self.stop()
        self._choice = choice
        try:
            self._subscribe(
                SubscriptionEventCallbacks(message_lost=lambda lost: self._on_lost(lost.total_count_change))
            )
        except rclpy_implementation.UnsupportedEventTypeError:
            self._subscribe(None)

    def stop(self) -> None:
        if self._subscription:
            self._node.destroy_subscription(self._subscription)
        self._subscription, self._has_heard = None, False

    def _choose(self) -> _Choice:
        for topic in self._topics:
            offers = [each for each in self._node.get_publishers_info_by_topic(topic) if each.topic_type in self._types]
            if offers:
                break
        self.has_publisher = bool(offers)
        if not offers:
            return self._choice
        is_reliable = all(each.qos_profile.reliability == ReliabilityPolicy.RELIABLE for each in offers)
        is_latched = all(each.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL for each in offers)
        # Turning to a latched subscription would bring a message that was heard already once more.
        is_latched &= not self._has_heard or self._choice.durability == DurabilityPolicy.TRANSIENT_LOCAL
        return _Choice(
            topic,
            min(each.topic_type for each in offers),
            ReliabilityPolicy.RELIABLE if is_reliable else ReliabilityPolicy.BEST_EFFORT,
            DurabilityPolicy.TRANSIENT_LOCAL if is_latched else DurabilityPolicy.VOLATILE,
        )

    def _subscribe(self, events: SubscriptionEventCallbacks | None) -> None:
        topic, type_name, reliability, durability = self._choice
        # Any other policy would be declared as a parameter now, and stay as it is when the publisher changes.
        prefix = f"qos_overrides.{topic}.subscription."
        overridden = [kind for kind in QoSPolicyKind if prefix + kind.name.lower() in self._node._parameter_overrides]
        self._subscription = self._node.create_subscription(
            self._types[type_name],
            topic,
            self._hear,
            QoSProfile(depth=QUEUE_DEPTH, reliability=reliability, durability=durability),
            callback_group=self._group,
            event_callbacks=events,
            qos_overriding_options=QoSOverridingOptions(overridden),
        )

    def _hear(self, message: Any) -> None:
        self._has_heard = True
        self._on_message(message)
