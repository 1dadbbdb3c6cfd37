<?xml version="1.0" encoding="UTF-8"?>
<!--
  A Fast DDS profile for whatever publishes large images. The default shared-memory segment of 512 kB holds no whole
  frame, so frames are late or lost. This adds one of 64 MB. It names no network transport, so discovery settings hold.
-->
<dds xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <profiles>
    <transport_descriptors>
      <transport_descriptor>
        <transport_id>large_segment</transport_id>
        <type>SHM</type>
        <segment_size>67108864</segment_size>
      </transport_descriptor>
    </transport_descriptors>
    <participant profile_name="large_images" is_default_profile="true">
      <rtps>
        <userTransports>
          <transport_id>large_segment</transport_id>
        </userTransports>
      </rtps>
    </participant>
  </profiles>
</dds>
