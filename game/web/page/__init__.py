"""What a seat's page is sent and may ask for. Nothing here touches the network."""
