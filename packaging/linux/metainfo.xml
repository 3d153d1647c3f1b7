<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$app_id</id>
  <name>bjtrainer</name>
  <summary>Learn basic strategy and card counting</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The bjtrainer maintainers</developer_name>
  <description>
    <p>
      Go from basic strategy to counting cards at blackjack, and find out whether you count well enough
      for a casino. It runs offline and uses no real money.
    </p>
    <ul>
      <li>A practice table that grades every bet, play and count, and gives its reasons</li>
      <li>Timed drills, with charts of your accuracy and speed</li>
      <li>Exact analysis of any hand, and a simulator for your own rules, count and bets</li>
      <li>A scorer for duplicate bridge</li>
    </ul>
  </description>
  <launchable type="desktop-id">bjtrainer.desktop</launchable>
  <provides>
    <binary>bjtrainer</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="money-gambling">moderate</content_attribute>
  </content_rating>
  <releases>
    <release version="$version" date="$day"/>
  </releases>
</component>
